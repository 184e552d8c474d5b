with files as (
    select
        kind,
        sum(records) as records
    from {{ ref('input_files') }}
    where kind in ('collisions', 'vehicles', 'casualties', 'hes_episodes', 'health_records')
    group by kind
),

outcomes as (
    select
        kind,
        sum(records) as records
    from {{ ref('record_flow') }}
    group by kind
)

select kind
from files
full join outcomes using (kind)
where files.records is distinct from outcomes.records
