{% macro describe_files(manifest, row_counts) %}
    select
        files.file_name,
        files.kind,
        files.layout,
        files.file_format,
        files.size_bytes,
        files.sha256,
        (
            select cast(sum(counts.records) as bigint) from {{ row_counts }} as counts
            where counts.file_id = files.file_id
        ) as records,
        files.reason_not_read
    from {{ manifest }} as files
{% endmacro %}


{% macro describe_area_files() %}
    select file_name, kind, layout, file_format, size_bytes, sha256, records, reason_not_read
    from {{ ref('area_files') }}
{% endmacro %}


{% macro publish_input_files(input_files, source) %}
    select
        file_name,
        kind,
        -- The length of a hospital or reference file is a count of patients, and so is its size.
        if(kind in ('collisions', 'vehicles', 'casualties'), records, null) as records,
        sha256,
        {{ is_simulated(source) }} as is_simulated
    from {{ input_files }}
    where reason_not_read is null
{% endmacro %}


{% macro publish_run_record(run_record, source) %}
    select
        section,
        item,
        -- A path can name a person or a project.
        if(regexp_matches(item, '_(file|to|sheet|database)$'), parse_filename(value), value) as value,
        section in ('settings', 'seeds') and not starts_with(item, 'report_')
        and item <> 'work_first_provisional_year'
        and coalesce(value, '') != coalesce(default_value, '') as is_changed,
        {{ is_simulated(source) }} as is_simulated
    from {{ run_record }}
    left join {{ ref("released_defaults") }} using (section, item)
    -- Notes on the linkage are free text and can hold hospital counts.
    where
        section in ('data', 'settings', 'seeds', 'software', 'driving for work')
        or item = 'published_linkage'
{% endmacro %}
