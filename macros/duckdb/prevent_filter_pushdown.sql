{% macro prevent_filter_pushdown(not_null_column) -%}
    ({{ caller() }}) or if({{ not_null_column }} is null, error('{{ not_null_column }} is null.'), false)
{%- endmacro %}


{% macro block_outer_filters() -%}
    offset 0
{%- endmacro %}
