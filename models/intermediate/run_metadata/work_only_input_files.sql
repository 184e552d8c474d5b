{{ config(schema='work_only', alias='publication_input_files') }}

with files as (
    {{ describe_files(ref('stats19_files'), ref('stats19_row_counts')) }}
    cross join {{ ref('stats19_gate') }}
    where files.kind <> 'casualty_homes'
    union all
    {{ describe_area_files() }}
)

{{ publish_input_files('files', 'stats19') }}
