{% macro severity_label_columns() -%}
    {%- set labels = {
        "killed": "Killed",
        "ksi": "Killed or seriously injured (as recorded)",
        "ksi_adjusted": "Killed or seriously injured (adjusted)",
        "all": "All casualties",
    } -%}
    list_position({{ labels | list }}, severity) as severity_order,
    list_extract({{ labels.values() | list }}, severity_order) as severity_label
{%- endmacro %}
