-- Each outcome is counted from its own predicate, so that lost rows break the total.
with episode_rows as not materialized (
    select * from {{ ref('hes_episode_rows') }}
),

transport_people as (
    select distinct person_id from episode_rows
    where has_transport_code
),

episodes as (
    select
        if(episode_rows.is_health_record, 'health_records', 'hes_episodes') as kind,
        count(*) as copies,
        bool_or(episode_rows.has_transport_code or transport_people.person_id is not null)
            as is_transport
    from episode_rows
    left join transport_people on episode_rows.person_id = transport_people.person_id
    group by episode_rows.episode_id, episode_rows.is_health_record
),

hes_flow (kind, step, outcome, records) as (
    select
        kind,
        if(row_status in ('footer', 'repeated_header'), 0, 1),
        case row_status
            when 'footer' then 'footer'
            when 'repeated_header' then 'repeated header'
            else 'no part of a transport spell'
        end,
        records
    from {{ ref('linkage_row_counts') }}
    where kind in ('hes_episodes', 'health_records') and row_status <> 'kept'
    union all
    select
        kind,
        if(is_transport, 2, 1),
        if(is_transport, 'copy of another row', 'no part of a transport spell'),
        if(is_transport, copies - 1, copies)
    from episodes
    union all
    select
        kind,
        2 + step,
        outcome,
        records
    from {{ ref('linkage_record_flow') }}
)

select
    kind,
    step,
    outcome,
    records
from {{ ref('stats19_record_flow') }}
union all
select
    kind,
    cast(step as integer) as step,
    outcome,
    cast(sum(records) as bigint) as records
from hes_flow
where records > 0
group by all
order by all
