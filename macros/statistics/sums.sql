{% macro exact_sum(expression) -%}
    (sum((({{ expression }}) * 1e12)::bigint) / 1e12)
{%- endmacro %}


{% macro exact_wide_sum(expression) -%}
    (sum((({{ expression }}) * 1e6)::bigint) / 1e6)
{%- endmacro %}


{% macro ordered_sum(value) -%}
    sum({{ value }} order by {{ value }})
{%- endmacro %}
