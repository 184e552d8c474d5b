with unlisted_homes as (
    select
        'admissions' as records,
        count(*) filter (home_key is not null and x is null) as homes
    from {{ ref('learned_admissions') }}
    having count(*) > 0
    union all
    select
        'casualties' as records,
        count(*) filter (home_key is not null and home_x is null) as homes
    from {{ ref('learned_casualties') }}
    having count(*) > 0
)

select
    'learned_' || level as item,
    note as value  -- noqa: RF04
from {{ ref('learned_fit') }}
where part = 'note' and level not in ('status', 'status_code')
union all
select
    'learned_status' as item,
    message as value  -- noqa: RF04
from {{ ref('learned_status') }}
union all
select
    'learned_' || records || '_with_unlisted_home' as item,
    homes::varchar as value  -- noqa: RF04
from unlisted_homes
