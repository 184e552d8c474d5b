with manifest as (
    select * from {{ ref('stats19_files') }}
    union all
    select * from {{ ref('linkage_files') }}
),

row_counts as (
    select * from {{ ref('stats19_row_counts') }}
    union all
    select * from {{ ref('linkage_row_counts') }}
),

files as (
    {{ describe_files('manifest', 'row_counts') }}
    union all
    {{ describe_area_files() }}
)

-- Files that fail the gate do not replace the list of those behind the results.
select files.* from files
cross join {{ ref('linkage_gate') }}
