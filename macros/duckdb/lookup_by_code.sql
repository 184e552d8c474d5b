{#
    A list literal in which element `code + 2` is that code's value, for codes from -1. Indexing it is
    several times quicker than a join. A subquery for the list would do, but the planner may copy its
    result into every row of a hash table.
#}
{% macro lookup_by_code(relation, condition, code_column, value_column, type) -%}
    {%- set values = {} -%}
    {%- for row in fetch_rows(relation, "where " ~ condition) if row[value_column] is not none -%}
        {%- do values.update({row[code_column]: row[value_column]}) -%}
    {%- endfor -%}
    ([
        {%- for code in range(-1, ((values | list) + [-1]) | max + 1) -%}
            {{ "null" if code not in values else quote_literal(values[code]) if type == "varchar" else values[code] }}
            {{- ", " if not loop.last }}
        {%- endfor -%}
    ]::{{ type }}[])
{%- endmacro %}
