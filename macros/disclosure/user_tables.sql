{% macro record_user_tables() %}
    {% if not _is_building() %}{{ return("") }}{% endif %}
    {% set built_in = graph.exposures["exposure.road_casualties.linkage_report"].depends_on.nodes %}
    create or replace table {{ adapter.quote(target.database) }}.settings.user_tables as
    select * from (values
        (null::varchar, null::varchar, null::varchar, null::boolean)
        {%- for id, node in graph.nodes.items()
            if node.resource_type == "model" and id not in built_in
            and node.config.materialized != "ephemeral"
            and (node.fqn[1:3] == ["marts", "publication"] or node.name.startswith("publication_"))
        %},
        (
            {{ quote_literal(node.schema) }},
            {{ quote_literal(node.alias) }},
            {{ quote_literal(node.description) }},
            {{ "macro.road_casualties.protected" in node.depends_on.macros }}
        )
        {%- endfor %}
    ) as models (schema_name, table_name, description, calls_protected)
    where table_name is not null
{% endmacro %}
