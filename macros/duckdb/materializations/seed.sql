{# dbt parses each seed in Python to infer types, which is needless where they are declared. #}
{% materialization seed, adapter="duckdb" %}
    {% set types = config.get("column_types") %}
    {% if not (types and is_plain_relation("table")) or invocation_args_dict.get("show") %}
        {{ return(dbt.materialization_seed_default()) }}
    {% endif %}
    {% set query %}
        select * from read_csv(
            {{ quote_literal(adapter.get_seed_file_path(model) | replace("[", "[[]")) }},
            header = true,
            delim = {{ quote_literal(config.get("delimiter", ",")) }},
            quote = '"',
            escape = '"',
            nullstr = ['', 'null', 'NULL', 'Null'],
            types = {{ types }}
        )
    {% endset %}
    {% do store_raw_result("agate_table") %}
    {{ return(replace_relation("table", query)) }}
{% endmaterialization %}
