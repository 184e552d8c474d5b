{# A table of the database in `report_previous_database`. Without one, the same table with no rows. #}
{% macro previous_release(name) -%}
    {% set relation = ref(name) -%}
    {% if var("report_previous_database") -%}
        previous_release.{{ relation.schema }}.{{ name }}
    {%- else -%}
        (select * from {{ relation }} where false)
    {%- endif %}
{%- endmacro %}
