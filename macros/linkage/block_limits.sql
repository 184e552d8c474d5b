{% macro assert_block_sizes(record_type) -%}
    {%- set limit = var('linkage_block_limit') -%}
    {%- set message -%}
        format(
            '{:,} {{ record_type }} have the same date, age and sex, and linkage_block_limit is {:,}. '
            || 'Look for a placeholder date or age, or duplicate records, in the input. '
            || 'If the records are correct, raise linkage_block_limit.',
            count(*), {{ limit }}
        )
    {%- endset -%}
    select {{ user_error(message) }}
    from {{ this }}
    where block_key is not null
    group by block_key
    having count(*) > {{ limit }}
{%- endmacro %}


{% macro assert_learned_block_sizes(record_type, home_key) -%}
    {#- A block of the learned method's rules joins to several others, so its limit is lower. -#}
    {%- set limit = 'greatest(' ~ var('linkage_block_limit') ~ ' // 5, 1)' -%}
    {%- set message -%}
        format(
            '{:,} {{ record_type }} have the same {}, and the learned linkage allows {:,} '
            || '(a fifth of linkage_block_limit). Look for a placeholder date, postcode, LSOA or '
            || 'position, or duplicate records, in the input. '
            || 'If the records are correct, raise linkage_block_limit.',
            record_count, block_type, {{ limit }}
        )
    {%- endset -%}
    select {{ user_error(message) }}
    from (
        select 'home area within 16 days' as block_type, count(*) as record_count
        from {{ this }}
        where {{ home_key }} in (select {{ home_key }} from {{ this }} group by all having count(*) > {{ limit }})
        group by day_number // 16, {{ home_key }}
        union all
        select 'date and {{ grid_cell_miles() }}-mile grid cell', count(*)
        from {{ this }}
        where grid_cell in (select grid_cell from {{ this }} group by all having count(*) > {{ limit }})
        group by day_number, grid_cell
    )
    where record_count > {{ limit }}
    order by record_count desc, block_type
    limit 1
{%- endmacro %}
