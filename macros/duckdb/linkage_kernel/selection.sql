{#
    Score and casualty are packed into one integer that sorts by score and then by lowest casualty
    key. A streaming aggregate keeps the top two, so the other pairs are never stored or sorted.
#}
{% macro select_top_two_pairs(scored_pairs) -%}
    select
        admission_row,
        (-pairs[1] & 4294967295)::integer as casualty_row,
        -(-pairs[1] >> 32)::integer as score,
        (-pairs[2] & 4294967295)::integer as runner_up_row,
        -(-pairs[2] >> 32)::integer as runner_up_score
    from (
        select admission_row, max(score::bigint * 4294967296 - casualty_row, 2) as pairs
        from {{ scored_pairs }}
        group by admission_row
    )
{%- endmacro %}


{% macro enable_perfect_hashing() -%}
    set session perfect_ht_threshold = 21;
{%- endmacro %}
