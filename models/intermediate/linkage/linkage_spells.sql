{{ config(materialized='ephemeral') }}

with episodes as not materialized (
    select
        *,
        coalesce(person_id, spell_id, episode_id) as patient_key,
        coalesce(spell_duration, discharge_date - admission_date) as stay_days,
        -- Method 8 is an unfinished spell and 9 is unknown.
        case when discharge_method < 8 then discharge_method = 4 end as has_died
    from {{ ref('stg_hes_episodes') }}
),

-- Every episode of a spell carries its admission date. A spell identifier can be missing, so it
-- separates two spells of one day only where all their episodes have one.
multi_episode_days as (
    select
        patient_key,
        admission_date,
        provider_code,
        count(spell_id) = count(*) as has_spell_ids
    from episodes
    group by patient_key, admission_date, provider_code
    having count(*) > 1
),

keyed as not materialized (
    select
        episodes.*,
        multi_episode_days.patient_key is null as is_single_episode,
        if(multi_episode_days.has_spell_ids, episodes.spell_id, null) as spell_key
    from episodes
    left join multi_episode_days
        on
            episodes.patient_key = multi_episode_days.patient_key
            and episodes.admission_date is not distinct from multi_episode_days.admission_date
            and episodes.provider_code is not distinct from multi_episode_days.provider_code
),

-- Most spells are one episode, and need no grouping.
spells as (
    select
        episode_id,
        stay_days,
        has_died,
        injury_codes
    from keyed
    where is_single_episode and episode_order = 1
    union all
    select
        unnest(list(episode_id) filter (episode_order = 1)) as episode_id,
        max(stay_days) as stay_days,
        bool_or(has_died) as has_died,
        list_sort(list_distinct(flatten(list(injury_codes) filter (injury_codes is not null))))
            as injury_codes
    from keyed
    where not is_single_episode
    group by patient_key, admission_date, provider_code, spell_key
)

select
    episode_id,
    case when stay_days >= 0 then stay_days::integer end as length_of_stay_days,
    has_died,
    injury_codes,
    -- A fracture that is coded both as open and otherwise counts once.
    len(list_filter(
        injury_codes, lambda code: strlen(code) < 5 or not list_contains(injury_codes, code[:4])
    ))::integer as injury_count
from spells
