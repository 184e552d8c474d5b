{{ config(materialized='ephemeral') }}

with transport_codes as (
    select * from {{ ref('icd10_transport_codes') }}
),

episodes as (
    select
        file_id,
        is_health_record,
        count(*) as records,
        count(postcode) as records_with_postcode,
        count(*) filter (
            where postcode not in (
                select known.postcode from {{ ref('postcode_rows') }} as known
            )
        ) as unknown_postcodes,
        count(*) filter (
            where
            left(external_cause, 3) in (select transport_codes.code from transport_codes)
            and external_cause not in (select transport_codes.code from transport_codes)
        ) as unknown_causes
    from {{ ref('transport_hes_episodes') }}
    group by file_id, is_health_record
),

files_without_causes as (
    select
        file_id,
        sum(records) as records
    from {{ ref('linkage_row_counts') }}
    where kind = 'hes_episodes'
    group by file_id
    having
        not bool_or(row_status = 'other_cause') and sum(records) > {{ error_count_floor() }}
        and file_id not in (
            select episode_rows.file_id from {{ ref('hes_episode_rows') }} as episode_rows
            where episode_rows.cause_codes <> ''
        )
),

problems (file_ids, column_name, records, problem_code, problem, remedy, is_blocking) as (
    select
        [file_id],
        if(is_health_record, 'postcode', 'homeadd'),
        unknown_postcodes,
        'unknown_postcode',
        'are not in the postcode file, so have no distance from home',
        'Use the whole NSPL or ONSPD, with terminated postcodes.',
        unknown_postcodes > greatest({{ error_count_floor() }}, records_with_postcode / 2)
    from episodes
    where unknown_postcodes > 0 and records_with_postcode > 0
    union all
    select
        [file_id],
        if(is_health_record, 'diagnoses', 'cause'),
        unknown_causes,
        'unknown_code',
        'hold a V code that is not in the icd10_transport_codes seed, so are outside the cohort',
        'Correct them or, if the code is new, add it to the seed.',
        {{ exceeds_error_threshold('unknown_causes', 'records') }}
    from episodes
    where unknown_causes > 0
    union all
    select
        [file_id],
        'cause or cause_4 or diagnoses',
        records,
        'empty_column',
        'have no value at all',
        'The column is needed for linkage: supply its values.',
        true
    from files_without_causes
    union all
    select
        (
            select list(files.file_id) from {{ ref('linkage_files') }} as files
            where files.kind in ('hes_episodes', 'health_records')
        ),
        'token_person_id',
        simulated_episodes,
        'partly_simulated',
        'are simulated, and the rest are real',
        'Keep real and simulated files in separate input directories.',
        true
    from {{ ref('input_sources') }}
    where simulated_episodes < episodes and simulated_episodes > 10 + episodes / 10000
)

select * from problems
