{{ config(materialized='view') }}

with episodes as (
    select * from {{ strip_database_name(ref('base_hes_episodes')) }}
    where row_status = 'kept'
),

listed_diagnoses as (
    select
        epikey,
        string_agg(diag_code, ',' order by diag_seq, diag_code) as listed_codes
    from {{ strip_database_name(ref('base_hes_diagnoses')) }}
    group by epikey
),

joined as (
    select
        episodes.*,
        listed_diagnoses.listed_codes
    from episodes
    left join listed_diagnoses using (epikey)
),

health_records as (
    select
        *,
        list_filter(
            {{ icd10_codes('diagnoses') }}, lambda code: code >= 'V01' and code < 'Y99'
        )[1] as external_cause
    from {{ strip_database_name(ref('base_health_records')) }}
    where row_status = 'kept'
),

-- In a file that codes external causes, a record without one is not known to be a road casualty.
files_with_causes as (
    select distinct file_id from health_records
    where external_cause is not null
)

select  -- noqa: AM07
    file_id,
    archived_on,
    epikey as episode_id,
    token_person_id as person_id,
    admidate as admission_date,
    admimeth as admission_method,
    epiorder as episode_order,
    epistat as episode_status,
    coalesce(startage, admiage, cast(floor(startage_calc) as integer)) as age,
    sex,
    homeadd as postcode,
    coalesce(lsoa11, lsoa21) as lsoa,
    concat_ws(',', cause, cause_4, coalesce(diagnoses, listed_codes)) as cause_codes,
    coalesce(diagnoses, listed_codes, short_diagnoses) as diagnoses,
    disdate as discharge_date,
    speldur as spell_duration,
    dismeth as discharge_method,
    procode3 as provider_code,
    provspnops as spell_id,
    imd04_decile as imd_decile,
    extra_columns,
    false as is_health_record,
    contains(cause_codes, 'V') or contains(cause_codes, 'v') as has_transport_code
from joined
union all by name
-- A health record is a whole emergency spell. Its `road_user` has been read as an ICD-10 cause.
select
    health_records.file_id,
    health_records.record_id as episode_id,
    health_records.person_id,
    health_records.admission_date,
    '21' as admission_method,
    1 as episode_order,
    cast(floor(health_records.age) as integer) as age,
    health_records.sex,
    health_records.postcode,
    health_records.lsoa,
    coalesce(
        health_records.external_cause,
        health_records.road_user,
        if(files_with_causes.file_id is null, 'V892', '')
    ) as cause_codes,
    health_records.diagnoses,
    health_records.length_of_stay_days as spell_duration,
    case health_records.has_died when true then 4 when false then 1 end as discharge_method,
    health_records.record_id as spell_id,
    health_records.imd_decile,
    health_records.extra_columns,
    true as is_health_record,
    -- Every health record is kept, and `linkage_episodes` excludes those with another cause.
    true as has_transport_code
from health_records
left join files_with_causes on health_records.file_id = files_with_causes.file_id
