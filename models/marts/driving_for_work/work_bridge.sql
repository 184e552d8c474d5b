-- Each stage is rounded before the steps are taken, so that they add up exactly.
with stages as (
    select
        measure,
        severity,
        area_type,
        area,
        area_code,
        collision_year,
        period,
        is_provisional,
        recorded::decimal(17, 8) as recorded,
        minimum::decimal(17, 8) as old_method,
        unadjusted::decimal(17, 8) as unadjusted,
        round(estimate, 8)::decimal(17, 8) as estimate
    from {{ ref('work_named_estimates') }}
    where breakdown = 'all'
)

select
    * exclude (is_provisional, old_method, unadjusted, estimate),
    old_method - recorded as business_rules_step,
    old_method,
    unadjusted - old_method as model_step,
    estimate - unadjusted as other_adjustment_step,
    estimate,
    is_provisional,
    {{ work_result_flags() }}
from stages
