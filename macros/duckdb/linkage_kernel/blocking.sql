{% macro block_key(date, sex, age) -%}
    ({{ date }} - date '1970-01-01')::integer * {{ block_key_day_stride() }} + ({{ sex }} - 1) * 512 + {{ age }}
{%- endmacro %}


{% macro block_key_day_stride() -%}
    1024
{%- endmacro %}


{% macro expand_to_blocks(admissions, block_columns=none) -%}
    {%- set years = var('linkage_age_tolerance_years') -%}
    {%- set days = var('linkage_admission_delay_days') -%}
    select
        admissions.* exclude (block_key),
        blocks.*,
        admissions.block_key - blocks.key_difference as block_key
    from (
        -- A filter here would make the planner build its hash table on this, the larger side.
        select * replace (if(is_comparable, block_key, null) as block_key)
        from {{ admissions }}
    ) as admissions
    cross join (
        select
            ages.difference::integer as age_difference,
            days.delay::integer as days_to_admission,
            days_to_admission * {{ block_key_day_stride() }} + age_difference as key_difference
            {{- ', ' ~ block_columns if block_columns }}
        from range(-{{ years }}, {{ years }} + 1) as ages (difference)
        cross join range({{ days }} + 1) as days (delay)
    ) as blocks
{%- endmacro %}


{# Both code seeds share one numbering. #}
{% macro road_user_code(road_user) -%}
    {%- set rows = fetch_rows(ref('icd10_transport_codes')) + fetch_rows(ref('stats19_road_users')) -%}
    {%- set names = rows | map(attribute='road_user') | reject('none') | unique(true) | sort(case_sensitive=true) -%}
    {%- if names | length > 15 -%}
        {{ raise_user_error(
            'The seeds icd10_transport_codes and stats19_road_users name ' ~ names | length
            ~ ' road users. The limit is 15.'
        ) }}
    {%- endif -%}
    list_position(
        [{% for name in names %}{{ quote_literal(name) }}{{ ', ' if not loop.last }}{% endfor %}]::varchar[],
        {{ road_user }}
    )::tinyint
{%- endmacro %}
