{% materialization table, adapter="duckdb", supported_languages=["sql", "python"] %}
    {% if model.language == "sql" and is_plain_relation("table") %}
        {{ return(replace_relation("table", compiled_code)) }}
    {% elif model.language == "sql" %}
        {{ return(dbt.materialization_table_duckdb()) }}
    {% endif %}
    {# dbt runs a Python model only from the outermost materialization, so this cannot delegate. #}
    {% set relation, existing = this.incorporate(type="table"), load_cached_relation(this) %}
    {% if existing is not none and existing.is_view %}{% do adapter.drop_relation(existing) %}{% endif %}
    {% do run_committed_hooks(pre_hooks) %}
    {% call statement("main", language="python", auto_begin=false) -%}
{{ compiled_code }}
{{ py_write_table(false, relation, "", table_options="") | replace("create table ", "create or replace table ", 1) }}
    {%- endcall %}
    {% do persist_docs(relation, model) %}
    {% do run_committed_hooks(post_hooks) %}
    {{ return({"relations": [relation]}) }}
{% endmaterialization %}


{% macro run_committed_hooks(hooks) %}
    {% for hook in hooks %}
        {% set statement_text = render(hook.sql) | trim %}
        {% if statement_text %}{% do run_query(statement_text) %}{% endif %}
    {% endfor %}
{% endmacro %}
