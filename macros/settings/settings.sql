{% macro get_setting_values(node) %}
    {% set values = {} %}
    {% for name in node.config.meta.rules %}
        {% set value = var(name, none) %}
        {# YAML can also give a date, which JSON cannot hold. #}
        {% do values.update({name: value | string if value.isoformat is defined else value}) %}
    {% endfor %}
    {% if node.name == "input_settings" %}
        {# Never later than by default, so that raising a first year needs no file to be read again. #}
        {% set work = [var("work_first_year", none), var("work_earliest_default_year", none), 2016] %}
        {% set linkage = [var("linkage_first_year", none), 2005] %}
        {% do values.update({
            "first_year_without_hes": work | select("integer") | min,
            "first_year_with_hes": (work + linkage) | select("integer") | min,
        }) %}
    {% endif %}
    {{ return(values) }}
{% endmacro %}


{% macro setting_columns(node) %}
    {%- for name, value in (get_setting_values(node) if execute else {"unparsed": none}).items() %}
        {%- set type = node.config.meta.rules.get(name, {}).get("type", "integer") if execute else "integer" %}
        cast(
            {{- "null" if value is none else quote_literal(tojson(value) if value is mapping else value) }}
            as {{ "varchar" if type == "mapping" else type }}
        ) as {{ name }}{{ "," if not loop.last }}
    {%- endfor %}
{% endmacro %}
