with file_problems as (
    {{ find_file_problems(
        ref('stats19_row_counts'), ref('stats19_duplicates'), ref('stats19_files'),
        ['collisions', 'vehicles', 'casualties', 'severity_adjustments']
    ) }}
),

weekdays as (
    select
        file_id,
        count(*) as records,
        count(*) filter (where day_of_week <> dayofweek(date) + 1) as wrong_records
    from {{ ref('base_collisions') }}
    where date is not null and day_of_week is not null
    group by file_id
),

collision_files as (
    select
        list(file_id) as file_ids,
        min(first_year) as first_year
    from {{ ref('stats19_files') }}
    where kind = 'collisions'
),

source as (
    select * from {{ ref('stats19_source') }}
),

other_problems (file_ids, column_name, records, problem_code, problem, remedy, is_blocking) as (
    select
        [file_id],
        'date',
        wrong_records,
        'wrong_day_of_week',
        'do not fall on their day_of_week, so day and month may be swapped',
        'Go back to the original file, or write dates as YYYY-MM-DD.',
        {{ exceeds_error_threshold('wrong_records', 'records') }}
    from weekdays
    where wrong_records > 0
    union all
    select
        collision_files.file_ids,
        'collision_year',
        0,
        'no_recent_year',
        'are from ' || collision_files.first_year || ' or later',
        'To use earlier years, set work_first_year.',
        true
    from collision_files
    cross join source
    where
        source.collisions = 0
        and 'early_year' in (
            select counts.row_status from {{ ref('stats19_row_counts') }} as counts
        )
    union all
    select
        collision_files.file_ids,
        'collision_index',
        source.simulated_collisions,
        'partly_simulated',
        'are simulated, and the rest are real',
        'Keep real and simulated files in separate input directories.',
        true
    from collision_files
    cross join source
    where source.simulated_collisions between 1 and source.collisions - 1
),

problems as (
    select * from file_problems
    -- An ambiguous date is read day first, which `day_of_week` then confirms or refutes.
    where
        (problem_code, column_name) is distinct from ('ambiguous_value', 'date')
        or file_ids[1] not in (select weekdays.file_id from weekdays)
    union all by name
    select * from {{ ref('stats19_join_problems') }}
    union all by name
    select * from other_problems
)

{{ describe_problems(
    'problems', ref('stats19_files'), ['coalesce(is_linkage_only, false) as is_linkage_only']
) }}
