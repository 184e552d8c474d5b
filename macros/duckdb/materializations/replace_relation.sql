{#
    dbt's own materializations make about ten round trips for each relation, which cost more than most
    of these models' queries. DuckDB can replace a relation atomically in one.
#}
{% macro replace_relation(type, query) %}
    {% set relation = this.incorporate(type=type) %}
    {% set has_contract = model.config.get("contract", {}).get("enforced") %}
    {% set columns = model.columns.values() | list %}
    {% call statement("main", auto_begin=false) %}
        begin;
        create or replace {{ type }} {{ relation }} as
        {% if has_contract -%}
            {% set names = '"' ~ columns | map(attribute="name") | join('", "') ~ '"' -%}
            select {{ names }}, * exclude ({{ names }}) from
        {%- endif %}
        (
{{ query }}
        );
        {% if has_contract %}
            {{ assert_contract(relation, columns) }};
            {% for constraint in model.constraints %}{{ assert_unique(relation, constraint.columns) }};{% endfor %}
        {% endif %}
        {% if config.persist_relation_docs() %}
            comment on {{ type }} {{ relation }} is {{ quote_literal(model.description) }};
        {% endif %}
        {% for column in columns if config.persist_column_docs() %}
            comment on column {{ relation }}."{{ column.name }}" is {{ quote_literal(column.description) }};
        {% endfor %}
        commit
    {% endcall %}
    {{ return({"relations": [relation]}) }}
{% endmacro %}


{% macro assert_contract(relation, columns) -%}
    create or replace temporary table contract_check as
    select error(
        'The column ' || column_name || ' is ' || actual.column_type || ', but its contract says '
        || coalesce(expected.column_type, 'nothing of it') || '.'
    )
    from (describe {{ relation }}) as actual
    left join (
        describe select
        {%- for column in columns %}
            cast(null as {{ column.data_type }}) as "{{ column.name }}"{{ "," if not loop.last }}
        {%- endfor %}
    ) as expected using (column_name)
    where actual.column_type is distinct from expected.column_type
{%- endmacro %}


{% macro assert_unique(relation, column_names) -%}
    {%- set key = '"' ~ column_names | join('", "') ~ '"' -%}
    create or replace temporary table unique_check as
    select error({{ quote_literal("Two rows have the same " ~ column_names | join(", ") ~ ".") }})
    from (select {{ key }} from {{ relation }})
    where columns(*) is not null
    group by {{ key }}
    having count(*) > 1
{%- endmacro %}


{% macro is_plain_relation(type) %}
    {% set existing = load_cached_relation(this) %}
    {% for option in ["sql_header", "indexes", "grants", "partitioned_by", "sorted_by"] if config.get(option) %}
        {{ return(false) }}
    {% endfor %}
    {% set has_contract = model.config.get("contract", {}).get("enforced") %}
    {{ return(not (
        pre_hooks or post_hooks
        or model.get("constraints", []) | rejectattr("type", "eq", "unique") | list
        or model.columns.values() | selectattr("constraints") | list
        or (model.columns and config.persist_column_docs() and not has_contract)
        or (existing is not none and existing.type != type)
    )) }}
{% endmacro %}
