{{ config(materialized='uncompressed_table', meta={'uncompressed_columns': ['episode_id']}) }}

with settings as (
    select linkage_repeat_admission_days as repeat_days from {{ ref('linkage_settings') }}
),

episodes as not materialized (
    select * from {{ ref('stg_hes_episodes') }}
),

codes as (
    select * from {{ ref('icd10_transport_codes') }}
),

screened as (
    select
        episodes.episode_id,
        episodes.person_id,
        episodes.is_health_record,
        episodes.admission_date,
        -- A code with no valid fourth character takes the meaning of its category.
        coalesce(codes.code, categories.code) as transport_code,
        case
            when episodes.episode_order > 1 then 'later_episode'
            when categories.code is null then 'cause_outside_cohort'
            when coalesce(episodes.admission_method, '') not like '2%' then 'not_emergency'
            when episodes.episode_order is null then 'unknown_episode_order'
            when episodes.admission_date is null then 'no_admission_date'
        end as exclusion
    from episodes
    left join codes on episodes.external_cause = codes.code
    left join codes as categories on left(episodes.external_cause, 3) = categories.code
),

-- The earlier admission counts whether or not it was itself a repeat. EPIKEY sorts as a number.
intervals as (
    select
        episode_id,
        admission_date - lag(admission_date) over (
            partition by person_id, is_health_record
            order by admission_date, length(episode_id), episode_id
        ) as days_since_previous
    from screened
    where exclusion is null and person_id is not null
),

-- Between files that share no person identifier, a person is known by sex, age and home instead.
unjoined as (
    select
        episodes.*,
        files.earlier_file_id,
        files.later_file_id,
        unnest([episodes.postcode, episodes.lsoa]) as home
    from episodes
    inner join screened on episodes.episode_id = screened.episode_id and screened.exclusion is null
    cross join settings
    inner join {{ ref('linkage_unjoined_files') }} as files
        on
            episodes.file_id in (files.earlier_file_id, files.later_file_id)
            and episodes.admission_date
            between files.first_date - settings.repeat_days and files.last_date
),

cross_file_repeats as (
    select distinct later.episode_id
    from unjoined as later
    inner join unjoined as earlier using (earlier_file_id, later_file_id, home, sex)
    cross join settings
    where
        earlier.file_id = earlier.earlier_file_id
        and later.file_id = later.later_file_id
        and later.age - earlier.age in (0, 1)
        and coalesce(later.postcode = earlier.postcode, true)
        and later.admission_date - earlier.admission_date <= settings.repeat_days
        and (earlier.admission_date, length(earlier.episode_id), earlier.episode_id)
        < (later.admission_date, length(later.episode_id), later.episode_id)
),

-- A postcode also gives the LSOAs by which the other source may know the home.
health_records as (
    select
        episodes.*,
        unnest([
            episodes.person_id, episodes.postcode, episodes.lsoa, postcodes.lsoa11, postcodes.lsoa21
        ]) as match_key
    from episodes
    left join {{ ref('stg_postcodes') }} as postcodes on episodes.postcode = postcodes.postcode
    where episodes.is_health_record
),

hes_admissions as (
    select
        episodes.*,
        unnest([
            episodes.person_id, episodes.postcode, episodes.lsoa, postcodes.lsoa11, postcodes.lsoa21
        ]) as match_key
    from episodes
    inner join screened on episodes.episode_id = screened.episode_id and screened.exclusion is null
    left join {{ ref('stg_postcodes') }} as postcodes on episodes.postcode = postcodes.postcode
    where not episodes.is_health_record and exists (select 1 from health_records)
),

-- Of one person's admissions in both sources, HES's stands, so that DfT's cohort is unchanged.
also_in_hes as (
    select distinct health_records.episode_id
    from health_records
    inner join hes_admissions using (match_key)
    cross join settings
    where
        abs(health_records.admission_date - hes_admissions.admission_date) <= settings.repeat_days
        and health_records.sex = hes_admissions.sex
        and abs(health_records.age - hes_admissions.age) <= 1
        and (
            health_records.person_id = hes_admissions.person_id
            or coalesce(health_records.postcode = hes_admissions.postcode, true)
        )
)

select
    screened.episode_id,
    screened.is_health_record,
    screened.transport_code,
    case
        when intervals.days_since_previous <= settings.repeat_days then 'repeat_admission'
        when cross_file_repeats.episode_id is not null then 'repeat_admission'
        when screened.exclusion is null and also_in_hes.episode_id is not null then 'also_in_hes'
        else screened.exclusion
    end as exclusion
from screened
cross join settings
left join intervals using (episode_id)
left join cross_file_repeats using (episode_id)
left join also_in_hes using (episode_id)
