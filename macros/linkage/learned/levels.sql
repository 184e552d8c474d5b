{% macro get_learned_levels() %}
    {{ return(fetch_rows(ref('learned_levels'), 'order by field, code')) }}
{% endmacro %}


{% macro level_code(levels, field, level) -%}
    {{ levels | selectattr('field', 'eq', field) | selectattr('level', 'eq', level)
        | map(attribute='code') | first | default(0) }}
{%- endmacro %}


{% macro categorical_level(levels, field, value) -%}
    case {{ value }}
        {%- for row in levels if row.field == field %}
        when {{ quote_literal(row.level) }} then {{ row.code }}
        {%- else %}
        when null then 0
        {%- endfor %}
        else {{ level_code(levels, field, 'unknown') }}
    end::utinyint
{%- endmacro %}


{% macro binned_level(levels, field, value, is_haversine=false) -%}
    {%- set bands = levels | selectattr('field', 'eq', field) | rejectattr('up_to', 'none') | list -%}
    case
        when {{ 'isnan(' ~ value ~ ')' if is_haversine else value ~ ' is null' }} then {{ level_code(levels, field, 'unknown') }}
        {%- for row in bands | reverse %}
        when {{ value }} > {{ miles_to_haversine(row.up_to) ~ '::float' if is_haversine else row.up_to }} then {{ row.code + 1 }}
        {%- endfor %}
        else {{ bands[0].code if bands else 0 }}
    end::utinyint
{%- endmacro %}


{% macro get_level_range(levels, field) %}
    {% set values = levels | selectattr('field', 'eq', field) | map(attribute='up_to') | reject('none') | list or [0] %}
    {{ return((values | min | int, values | max | int)) }}
{% endmacro %}
