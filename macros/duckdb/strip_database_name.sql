{% macro strip_database_name(relation) %}
    {#- A two-part name would be ambiguous in a database that has the schema's name. -#}
    {% set is_kept = relation is string or relation.database | lower == relation.schema | lower %}
    {{ return(relation if is_kept else relation.include(database=false)) }}
{% endmacro %}
