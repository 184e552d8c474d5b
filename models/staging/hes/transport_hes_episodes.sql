{{ config(
    materialized='uncompressed_table',
    meta={'uncompressed_columns': ['episode_id', 'person_id', 'postcode', 'spell_id']}
) }}

with episodes as not materialized (
    select
        *,
        -- A later snapshot comes first, and then a finished episode.
        2 * coalesce(archived_on - date '1900-01-01', 0)
        + (episode_status is distinct from 1)::integer as recency
    from {{ ref('hes_episode_rows') }}
),

transport_people as (
    select person_id from episodes
    where has_transport_code
),

-- A column of blanks is no better than no column.
files_with_postcodes as (
    select distinct file_id from episodes
    where postcode is not null
),

selected as not materialized (
    select * from episodes
    where has_transport_code
    union all
    select episodes.* from episodes
    semi join transport_people using (person_id)
    where not episodes.has_transport_code
),

-- An episode can be supplied unfinished in one year and finished in the next, or in each of
-- several snapshots.
resupplied as (
    select
        episode_id,
        max(recency) as latest
    from episodes
    where
        episode_id in (
            select earlier.episode_id from episodes as earlier
            where earlier.recency < (select max(newest.recency) from episodes as newest)
        )
    group by episode_id
),

latest as (
    select selected.* from selected
    left join resupplied using (episode_id)
    where coalesce(selected.recency = resupplied.latest, true)
)

select
    file_id,
    episode_id,
    person_id,
    admission_date,
    admission_method,
    episode_order,
    episode_status,
    age,
    sex,
    postcode,
    file_id in (select files.file_id from files_with_postcodes as files) as has_postcode_column,
    lsoa,
    if(
        cause_codes glob 'V[0-9][0-9][0-9]*' and cause_codes >= 'V01',
        left(cause_codes, 4),
        list_filter(
            {{ icd10_codes('cause_codes') }}, lambda code: code >= 'V01' and code < 'Y99'
        )[1]
    ) as external_cause,
    list_sort(list_distinct(list_filter(
        {{ icd10_codes('diagnoses') }}, lambda code: code >= 'S00' and code < 'T15'
    ))) as injury_codes,
    discharge_date,
    spell_duration,
    discharge_method,
    provider_code,
    spell_id,
    imd_decile,
    extra_columns,
    is_health_record
from latest
