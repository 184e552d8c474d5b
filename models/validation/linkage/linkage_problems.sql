with manifest as (
    select * from {{ ref('stats19_files') }}
    union all
    select * from {{ ref('linkage_files') }}
),

file_problems as (
    {{ find_file_problems(
        ref('linkage_row_counts'), ref('linkage_duplicates'), 'manifest',
        [
            'hes_episodes', 'hes_diagnoses', 'health_records', 'casualty_homes', 'postcodes',
            'lsoa_centres', 'reference_links'
        ]
    ) }}
),

homes as not materialized (
    select * from {{ ref('base_casualty_homes') }}
    where collision_index is not null
),

-- A file of homes may cover more years than the casualty files do.
unmatched_homes as (
    select
        homes.file_id,
        count(*) as records,
        list_sort(list(distinct regexp_extract(homes.collision_index, '^(19|20)\d\d'))) as years
    from homes
    anti join {{ ref('base_casualties') }} as known
        on
            hash(homes.collision_index, homes.vehicle_reference, homes.casualty_reference)
            = hash(known.collision_index, known.vehicle_reference, known.casualty_reference)
    where
        not regexp_matches(homes.collision_index, '^(19|20)\d\d')
        or left(homes.collision_index, 4) in (
            select cast(counts.record_year as varchar)
            from {{ ref('stats19_row_counts') }} as counts
        )
    group by homes.file_id
),

file_sizes as (
    select
        file_id,
        sum(records) as file_records
    from {{ ref('linkage_row_counts') }}
    group by file_id
),

other_problems (file_ids, column_name, records, problem_code, problem, remedy, is_blocking) as (
    select
        [file_id],
        'collision_index',
        unmatched.records,
        'no_casualty',
        concat(
            'match no casualty',
            ' (in ' || nullif(array_to_string(unmatched.years, ', '), '') || ')'
        ),
        'Give the collision, vehicle and casualty files whole, for the same years and areas.',
        {{ exceeds_error_threshold('records', 'file_records') }}
    from unmatched_homes as unmatched
    inner join file_sizes using (file_id)
    union all
    select
        [casualties.file_id, homes.file_id],
        if(casualties.postcode <> homes.casualty_postcode, 'casualty_postcode', 'lsoa_of_casualty'),
        count(*),
        'conflicting_copies',
        'are given more than once, with values that disagree',
        'Keep the column in one of the files.',
        true
    from {{ ref('casualty_rows') }} as casualties
    inner join homes using (collision_index, vehicle_reference, casualty_reference)
    where
        casualties.postcode <> homes.casualty_postcode
        or casualties.lsoa_of_casualty <> homes.lsoa_of_casualty
    group by all
    union all
    select
        [file_id],
        'collision_index',
        count(*),
        'partial_key',
        'hold part of a casualty key',
        'Give all three parts of the key, or leave all three blank.',
        true
    from {{ ref('base_reference_links') }}
    where
        (collision_index is null) <> (vehicle_reference is null)
        or (collision_index is null) <> (casualty_reference is null)
    group by all
),

problems as (
    select * from file_problems
    union all by name
    select * from {{ ref('hes_problems') }}
    union all by name
    select * from other_problems
)

{{ describe_problems('problems', 'manifest') }}
