-- The variances are computed apart from the estimates, and must describe the same sums.
with differences as (
    select
        measure,
        breakdown,
        category_order,
        severity,
        area_id,
        collision_year,
        estimate - minimum as estimate
    from {{ ref('work_area_sums') }}
    union all
    select
        measure,
        breakdown,
        category_order,
        severity,
        area_id,
        collision_year,
        -modelled_estimate as estimate
    from {{ ref('work_variances') }}
)

select
    measure,
    breakdown
from differences
-- With one year of input, the sum over all years is not published.
where collision_year is not null or (select count(*) from {{ ref('work_years') }}) > 1
group by measure, breakdown, category_order, severity, area_id, collision_year
having abs(sum(estimate)) > 0.0001
