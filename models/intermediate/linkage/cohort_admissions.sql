{{ config(materialized='ephemeral') }}

select
    episodes.episode_id as admission_id,
    episodes.admission_date,
    episodes.age,
    episodes.sex,
    episodes.postcode,
    episodes.has_postcode_column,
    episodes.lsoa,
    codes.road_user,
    codes.casualty_class,
    codes.counterpart,
    codes.has_other_vehicle,
    codes.traffic_status,
    spells.length_of_stay_days,
    spells.has_died,
    spells.injury_codes,
    spells.injury_count,
    episodes.imd_decile,
    left(episodes.provider_code, 3) as provider_code,
    episodes.is_health_record,
    episodes.extra_columns
from {{ ref('stg_hes_episodes') }} as episodes
inner join {{ ref('linkage_episodes') }} as cohort using (episode_id)
inner join {{ ref('linkage_spells') }} as spells using (episode_id)
inner join {{ ref('icd10_transport_codes') }} as codes on cohort.transport_code = codes.code
where cohort.exclusion is null
