{% macro quote_literal(text) -%}
    '{{ text | string | replace("'", "''") }}'
{%- endmacro %}
