with denominators (denominator, statistic, unit_size, breakdown, category) as (
    values
    ('million_residents', 'residents', 1e6, 'all', 'All'),
    ('billion_vehicle_miles', 'vehicle_miles', 1e9, 'all', 'All'),
    ('billion_van_miles', 'van_miles', 1e9, 'working_vehicle_type', 'Van'),
    (
        'billion_goods_vehicle_miles', 'goods_vehicle_miles', 1e9, 'working_vehicle_type',
        'Goods vehicle'
    )
),

estimates as (
    select * from {{ ref('work_estimates') }}
    where measure = 'casualties_by_collision'
),

-- The denominators are for whole years and whole areas. A part of an area has no `area_code`.
exposures as (
    select
        totals.area_type,
        totals.area,
        totals.area_code,
        totals.collision_year,
        totals.severity,
        totals.has_recording_bias,
        totals.is_low_reliability,
        totals.is_provisional,
        denominators.denominator,
        denominators.breakdown,
        denominators.category,
        published.value / denominators.unit_size as exposure
    from estimates as totals
    inner join {{ ref('area_statistics') }} as published
        on totals.area_code = published.area_code and totals.collision_year = published.year
    inner join denominators on published.statistic = denominators.statistic
    where totals.breakdown = 'all' and not totals.has_part_year and published.value > 0
)

-- A type of vehicle that was in no collision has no row of estimates.
select
    area_type,
    area,
    exposures.area_code,
    collision_year,
    severity,
    exposures.denominator,
    round(exposures.exposure, 9) as exposure,
    coalesce(estimates.estimate, 0) as estimate,
    {% for name, column in {
        'rate': 'estimate', 'lower': 'lower', 'upper': 'upper',
        'standard_error': 'standard_error', 'force_neutral': 'force_neutral'
    }.items() %}
        round(coalesce(estimates.{{ column }}, 0) / exposures.exposure, 8) as {{ name }},
    {% endfor %}
    exposures.has_recording_bias,
    coalesce(estimates.is_low_reliability, exposures.is_low_reliability) as is_low_reliability,
    exposures.is_provisional,
    {{ work_result_flags() }}
from exposures
left join estimates using (area_type, area, collision_year, severity, breakdown, category)
