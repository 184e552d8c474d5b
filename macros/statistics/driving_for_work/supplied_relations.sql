{# Columns of the relation that the SQL expression `relation_name` names. A missing one is null. #}
{% macro select_supplied_columns(relation_name, columns) -%}
    select {{ columns | join(", ") }}
    from (
        select * from query_table({{ relation_name }})
        union all by name
        select {% for column in columns %}null as {{ column }}{{ ", " if not loop.last }}{% endfor %}
        where false
    )
{%- endmacro %}


{% macro find_missing_columns(relation_name, columns) -%}
    select 'The relation ' || {{ relation_name }} || ' has no column ' || required_name
        || '. It needs {{ columns | join(", ") }}.' as message
    from unnest({{ columns }}) as required (required_name)
    where required_name not in (
        select lower(column_name) from (describe select * from query_table({{ relation_name }}))
    )
{%- endmacro %}


{% macro find_key_problems(relation_name, supplied, key, matched) -%}
    select 2, 'The relation ' || {{ relation_name }} || ' repeats ' || count(*)
        || ' value(s) of its key ({{ key | join(", ") }}). Each record may appear once.'
    from (select 1 from {{ supplied }} group by {{ key | join(", ") }} having count(*) > 1)
    having count(*) > 0
    union all
    select 3, 'The relation ' || {{ relation_name }} || ' has ' || unmatched_count
        || ' row(s) whose key ({{ key | join(", ") }}) matches no record in the estimated years.'
    from (
        select (select count(*) from {{ supplied }}) - (select count(*) from {{ matched }})
            as unmatched_count
    )
    where unmatched_count > 0
{%- endmacro %}
