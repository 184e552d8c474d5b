-- The table macros and `work_estimates` compute their variances separately.
with deaths as (  -- noqa: ST03
    select
        *,
        collision_year as category
    from {{ ref('casualty_details') }}
    where severity = 'killed'
),

expected as (
    select
        estimate,
        standard_error,
        collision_year as category
    from {{ ref('work_estimates') }}
    where
        measure = 'casualties_by_collision' and severity = 'killed' and area_type = 'total'
        and breakdown = 'all' and collision_year is not null
)

select category
from expected
left join {{ ref('estimate_work_casualties') }}('deaths') as actual using (category)
where
    abs(expected.estimate - coalesce(actual.estimate, 0)) > 1e-6
    or abs(expected.standard_error - coalesce(actual.standard_error, 0)) > 1e-5
