{# Whether results from STATS19 alone ('stats19') or from both sources ('linkage') are simulated. #}
{% macro is_simulated(source) -%}
    (select coalesce(bool_or(is_{{ source }}_simulated), false) from {{ ref('stats19_source' if source == 'stats19' else 'input_sources') }})
{%- endmacro %}
