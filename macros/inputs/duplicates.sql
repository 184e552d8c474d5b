{% macro get_record_key(kind) %}
    {% set casualty_key = ["collision_index", "vehicle_reference", "casualty_reference"] %}
    {{ return({
        "collisions": casualty_key[:1],
        "vehicles": casualty_key[:2],
        "hes_episodes": ["episode_id"],
        "postcodes": ["postcode"],
        "lsoa_centres": ["lsoacd"],
    }.get(kind, casualty_key)) }}
{% endmacro %}


{% macro record_columns(excluded) -%}
    columns(lambda name: not regexp_full_match(name, 'row_status|row_count|(unreadable|unknown_code|ambiguous)_columns|{{ excluded }}'))
{%- endmacro %}


{% macro find_duplicates(kind, relation) %}
    {%- set key = get_record_key(kind) | join(", ") %}
    {%- set each_value = "columns(* exclude (file_id, " ~ key ~ "))" %}
    select * from (
        with copies as (
            select {{ record_columns("has_postcode_column") }}
            from {{ relation }}
            -- Hashes are grouped first, because they take far less memory than the rows.
            where hash({{ key }}) in (
                select hash({{ key }}) from {{ relation }}
                where {{ get_record_key(kind)[0] }} is not null
                group by all
                having count(*) > 1
            )
        ),

        records as (
            select
                count(*) as copy_count,
                list_sort(list_distinct(list(file_id))) as file_ids,
                if(min({{ each_value }}) <> max({{ each_value }}), any_value(alias({{ each_value }})), null)
            from copies
            group by {{ key }}
            having count(*) > 1
        )

        select
            '{{ kind }}' as kind,
            file_ids,
            disagreement,
            count(*) as records,
            sum(copy_count - 1) as extra_copies
        from (
            select
                copy_count,
                file_ids,
                coalesce(*columns(* exclude (copy_count, file_ids))) as disagreement
            from records
        )
        group by all
    )
{% endmacro %}


{% macro one_row_per_key(kind, relation, gate) %}
    {%- set key = get_record_key(kind) %}
    {%- set has_copies = fetch_rows(gate, "where list_contains(kinds_with_copies, '" ~ kind ~ "')") %}
    {%- if has_copies %}
    select
        {{ key | join(", ") }},
        min(file_id) as file_id,
        max({{ record_columns((key + ["file_id"]) | join("|")) }})
    {%- else %}
    select *
    {%- endif %}
    from {{ strip_database_name(relation) }}
    where {{ key[0] }} is not null
    {{ "group by " ~ key | join(", ") if has_copies }}
{% endmacro %}
