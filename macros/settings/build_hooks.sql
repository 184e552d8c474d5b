{% macro begin_build() %}
    {% if not _is_building() %}{{ return("") }}{% endif %}
    {% set nodes, settings = {}, {} %}
    {% for id, node in graph.nodes.items() if node.resource_type in ("model", "seed", "test") %}
        {% do nodes.update({id: {
            "name": node.name,
            "resource_type": node.resource_type,
            "schema": node.schema,
            "parents": node.depends_on.get("nodes", []),
            "checksum": node.checksum.checksum,
            "path": node.original_file_path,
            "is_ephemeral": node.config.materialized == "ephemeral",
        }}) %}
        {% if node.resource_type == "model" and "rules" in node.config.meta %}
            {% do settings.update({node.name: {
                "rules": node.config.meta.rules, "values": get_setting_values(node),
            }}) %}
        {% endif %}
    {% endfor %}
    {% set status_table = graph.sources["source.road_casualties.build.build_status"] %}
    {% set request = {
        "command": flags.WHICH,
        "database": target.database,
        "project_directory": invocation_args_dict.project_dir,
        "is_sampled": true if invocation_args_dict.get("empty") or invocation_args_dict.get("sample") else false,
        "selected": selected_resources | list,
        "nodes": nodes,
        "settings": settings,
        "project_vars": graph.nodes["model.road_casualties.input_settings"].config.meta.project_vars | list,
        "command_vars": (invocation_args_dict.get("vars") or {}) | list,
        "status_table": {
            "description": status_table.description, "columns": status_table.columns.values() | list,
        },
    } %}
    select {{ user_error("message") }}
    from (select begin_build({{ quote_literal(tojson(request)) }}) as message)
    where message <> ''
{% endmacro %}


{% macro end_build(results) %}
    {% if not _is_building() %}{{ return("") }}{% endif %}
    {% set statuses = {} %}
    {% for result in results %}
        {% do statuses.update({result.node.unique_id: result.status | string}) %}
    {% endfor %}
    {% set summary = run_query("select end_build(" ~ quote_literal(tojson(statuses)) ~ ")") %}
    {% for line in (summary.rows[0][0] or "").splitlines() %}{% do log(line, info=true) %}{% endfor %}
{% endmacro %}


{% macro _is_building() %}
    {{ return(execute and flags.WHICH in ("build", "run", "seed", "test", "retry")) }}
{% endmacro %}
