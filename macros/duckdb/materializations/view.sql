{#
    DuckDB 2.0 cannot bind a view that reads a schema with the same name as its database, such as
    `staging` in staging.duckdb, however the name is qualified. In such a database views are tables.
#}
{% materialization view, adapter="duckdb" %}
    {% if adapter.check_schema_exists(target.database, target.database | lower) %}
        {{ return(materialization_table_duckdb()) }}
    {% endif %}
    {% if not is_plain_relation("view") %}
        {{ return(dbt.materialization_view_duckdb()) }}
    {% endif %}
    {{ return(replace_relation("view", compiled_code)) }}
{% endmaterialization %}
