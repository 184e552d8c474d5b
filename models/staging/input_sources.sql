-- NHS England's artificial extracts give everyone an identifier that starts with TEST.
with identifiers as (
    select
        token_person_id as identifier,
        false as is_health_record
    from {{ ref('base_hes_episodes') }}
    union all
    select
        coalesce(person_id, record_id) as identifier,
        true as is_health_record
    from {{ ref('base_health_records') }}
),

hes as (
    select
        count(*) > 0 as has_hes,
        count(*) filter (where not is_health_record) > 0 as has_hes_episodes,
        count(*) filter (where is_health_record) > 0 as has_health_records,
        count(identifier) as episodes,
        count(*) filter (where identifier like 'SIM%' or identifier like 'TEST%')
            as simulated_episodes
    from identifiers
)

select
    hes.has_hes,
    hes.has_hes_episodes,
    hes.has_health_records,
    hes.episodes,
    hes.simulated_episodes,
    stats19.is_stats19_simulated,
    -- A real token can start with those letters by chance.
    hes.simulated_episodes * 2 > hes.episodes as is_hes_simulated,
    stats19.is_stats19_simulated or is_hes_simulated as is_linkage_simulated  -- noqa: RF02
from {{ ref('stats19_source') }} as stats19
cross join hes
