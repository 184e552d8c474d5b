{% macro fetch_rows(relation, clauses="") %}
    {% if not execute or relation is none or relation is string or not relation.schema
        or load_relation(relation) is none %}
        {{ return([]) }}
    {% endif %}
    {% set query %}select to_json(found) from {{ relation }} as found {{ clauses }}{% endset %}
    {% set rows = [] %}
    {% for row in run_query(query).rows %}{% do rows.append(fromjson(row[0])) %}{% endfor %}
    {{ return(rows) }}
{% endmacro %}
