-- Every breakdown, in every type of area, adds up to the same total.
with totals as (
    select
        measure,
        severity,
        period,
        area_type,
        breakdown,
        sum(estimate) as total
    from {{ ref('work_estimates') }}
    -- A collision can involve working vehicles of several types.
    where breakdown != 'working_vehicle_type'
    group by all
)

select
    measure,
    severity,
    period
from totals
group by all
having not coalesce(max(total) - min(total) < 0.001, false)
