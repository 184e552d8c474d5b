{% macro error_count_floor() %}{{ return(10) }}{% endmacro %}


{% macro exceeds_error_threshold(records, total) -%}
    (
        {{ records }} > greatest({{ error_count_floor() }}, {{ total }} * {{ var("input_bad_value_share") | float }})
        or {{ records }} * 2 > {{ total }}
    )
{%- endmacro %}


{% macro count_rows(kind, year="null") %}
    select
        '{{ kind }}' as kind,
        file_id,
        cast(row_status as varchar) as row_status,
        record_year,
        unreadable_columns,
        unknown_code_columns,
        ambiguous_columns,
        records,
        list_distinct([*columns('^has_')]) as filled_columns
    from (
        select
            file_id,
            row_status,
            cast({{ year }} as integer) as record_year,
            unreadable_columns,
            unknown_code_columns,
            ambiguous_columns,
            sum(row_count) as records,
            if(count(columns(*)) > 0, any_value(alias(columns(*))), null) as 'has_\0'
        from {{ ref("base_" ~ kind) }}
        group by all
    )
{% endmacro %}


{% macro describe_problems(problems, manifest, extra_columns=[]) -%}
    select
        file_names,
        cast(column_name as varchar) as column_name,
        cast(records as bigint) as records,
        problem_code,
        problem,
        remedy,
        is_blocking,
        {%- for column in extra_columns %}
        {{ column }},
        {%- endfor %}
        concat(file_names, ', column ' || column_name, ': ', records, ' row(s) ', problem, '. ', remedy)
            as message
    from (
        select
            *,
            (
                select string_agg(files.file_name, ' and ' order by files.file_name)
                from {{ manifest }} as files
                where list_contains({{ problems }}.file_ids, files.file_id)
            ) as file_names
        from {{ problems }}
    )
{%- endmacro %}


{% macro gate(problems, duplicates, limit=20) %}
    with blocking_problems as (
        select list(message order by message) as messages
        from {{ problems }}
    )

    select
        case
            when messages is not null then {{ user_error(
                "concat_ws(chr(10), array_to_string(messages[:" ~ limit ~ "], chr(10)), "
                ~ "nullif(greatest(len(messages) - " ~ limit ~ ", 0), 0) || ' more faults.')"
            ) }}
            else (select list(distinct kind) from {{ duplicates }})
        end as kinds_with_copies
    from blocking_problems
{% endmacro %}
