{% macro find_file_problems(row_counts, duplicates, manifest, kinds) %}
    with counts as (
        select
            *,
            sum(records) over (partition by file_id) as file_records
        from {{ row_counts }}
        where row_status = 'kept'
    ),

    input_columns as (
        select
            *,
            cast(1 as bigint) << (row_number() over (partition by kind order by column_name) - 1)
                as column_bit
        from {{ ref("input_columns") }}
    ),

    flagged_values as (
        select
            counts.file_id,
            counts.file_records,
            input_columns.column_name,
            input_columns.value_type,
            input_columns.tolerance,
            input_columns.is_linkage_only,
            case
                when counts.ambiguous_columns & column_bit > 0 then 'ambiguous_value'
                when counts.unknown_code_columns & column_bit > 0 then 'unknown_code'
                when counts.unreadable_columns & column_bit = 0 then null
                when input_columns.tolerance = 'any' then 'invalid_home'
                else 'unreadable_value'
            end as problem_code,
            sum(counts.records) as records
        from counts
        inner join input_columns using (kind)
        group by all
    ),

    -- A year with few records is judged with the whole file. HES causes have a check of their own.
    periods as (
        select
            kind,
            file_id,
            record_year,
            sum(records) as records,
            list_distinct(flatten(list(filled_columns))) as filled_columns
        from counts
        group by kind, file_id, rollup (record_year)
        having sum(records) > {{ error_count_floor() }}
            and (grouping(record_year) = 1 or record_year between 1979 and 2100)
    ),

    empty_columns as (
        select
            periods.file_id,
            periods.record_year,
            periods.records,
            string_agg(column_name, ' or ' order by column_name) as column_name,
            bool_and(is_linkage_only) as is_linkage_only
        from periods
        inner join input_columns using (kind)
        where required_as <> 'cause'
        group by periods.file_id, periods.record_year, periods.records, required_as
        having not bool_or(list_contains(periods.filled_columns, column_name))
    )

    select
        [file_id] as file_ids,
        column_name,
        records,
        problem_code,
        case
            when problem_code = 'ambiguous_value' then 'are ambiguous: ' || case value_type
                when 'date' then 'more than one order of day, month and year fits every value'
                when 'time' then 'they could be hours, minutes or fractions of a day'
                else 'a comma could mark either decimals or thousands'
            end
            when problem_code = 'unknown_code' then 'hold a code that is not in the '
                || '{{ "stats19" if "vehicles" in kinds else "hes" }}_codes seed, and keep it'
            when problem_code = 'invalid_home' then 'cannot be read as a real, full code, and count as missing'
            when tolerance = 'none' then 'are blank or cannot be read'
            else 'cannot be read, and count as not known'
        end as problem,
        case
            when problem_code = 'unknown_code' then 'Correct them or, if the code is new, add it to the seed.'
            when value_type = 'key'
                then 'A spreadsheet turns keys into numbers such as 2.01E+12, for good. '
                    || 'Go back to the original file, and import the column as text.'
            when value_type = 'date' then 'Write dates as YYYY-MM-DD.'
            when value_type = 'time' then 'Write times as HH:MM.'
            when problem_code = 'ambiguous_value' then 'Write numbers without commas.'
            else 'Correct them, or check that the column holds what its name says.'
        end as remedy,
        case
            when problem_code = 'ambiguous_value' or tolerance in ('none', 'blank') then true
            when tolerance = 'any' then records = file_records and records > {{ error_count_floor() }}
            else {{ exceeds_error_threshold("records", "file_records") }}
        end as is_blocking,
        is_linkage_only and tolerance = 'any' as is_linkage_only
    from flagged_values
    where problem_code is not null
    union all
    select
        [file_id],
        column_name,
        max(records),
        'empty_column',
        'have no value at all' || if(
            count(*) > count(record_year), '', ' (in ' || string_agg(record_year, ', ' order by record_year) || ')'
        ),
        'The column is needed' || if(is_linkage_only, ' for linkage', '') || ': supply its values.',
        true,
        is_linkage_only
    from empty_columns
    group by file_id, column_name, is_linkage_only
    union all
    select
        [file_id],
        null,
        records,
        row_status,
        'are ' || if(row_status = 'footer', 'a footer', 'a repeated header') || ', and are not records',
        'Nothing need be done.',
        false,
        false
    from {{ row_counts }}
    where row_status in ('footer', 'repeated_header')
    union all
    select
        file_ids,
        disagreement,
        records,
        'conflicting_copies',
        'are given more than once, with values that disagree',
        'Keep one version of each record: usually the latest download.',
        true,
        false
    from {{ duplicates }}
    where disagreement is not null
    union all
    select
        [file_id],
        null,
        0,
        'empty_file',
        'under the header: the file is empty',
        'Copy or download it again, or remove it.',
        true,
        false
    from {{ manifest }}
    where kind in {{ kinds }} and file_id not in (
        select file_id from {{ row_counts }} where row_status not in ('footer', 'repeated_header')
    )
{% endmacro %}
