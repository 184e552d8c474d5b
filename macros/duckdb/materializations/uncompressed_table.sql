{#
    A table that DuckDB does not try to compress. Keys, hashes and coordinates shrink little, and
    trying takes nearly as long as computing them. `meta.uncompressed_columns` limits this to some
    columns: repeated text is smaller, and faster to read, when it is compressed.
#}
{% materialization uncompressed_table, adapter="duckdb", supported_languages=["sql", "python"] %}
    {% set relation = this.incorporate(type="table") %}
    {% set names = model.config.meta.get("uncompressed_columns") %}
    {% if model.language == "python" %}
        {% call statement("main", language="python", auto_begin=false) -%}
{{ compiled_code }}

def materialize(records, connection):
    from road_casualties.storage import store_uncompressed

    store_uncompressed(connection, records, {{ relation | string | tojson }}, {{ names }})
        {%- endcall %}
        {{ return({"relations": [relation]}) }}
    {% endif %}
    {% do drop_relation_if_exists(load_cached_relation(this)) %}
    {{ run_hooks(pre_hooks) }}
    {% call statement("main") %}
        create table {{ relation }} (
            {%- for column in get_column_schema_from_query(sql) %}
            {{ column.quoted }} {{ column.dtype }}
            {{- " using compression uncompressed" if names is none or column.name in names }}{{ "," if not loop.last }}
            {%- endfor %}
        );
        insert into {{ relation }} select * from ({{ sql }})
    {% endcall %}
    {{ run_hooks(post_hooks) }}
    {% do adapter.commit() %}
    {{ return({"relations": [relation]}) }}
{% endmaterialization %}
