with years as (
    select * from {{ strip_database_name(ref('work_estimates')) }}
    where
        measure = 'casualties_by_collision' and breakdown = 'all' and not has_part_year
        and severity in ('killed', 'ksi', 'ksi_adjusted') and collision_year is not null
),

bases (basis, year_count, minimum_year_count) as (
    values ('previous_year', 1, 1), ('baseline', 3, 2)
),

-- The years share one model, so their errors are added as if perfectly correlated.
pairs as (
    select
        latest.area_type,
        latest.area,
        latest.area_code,
        latest.collision_year,
        latest.severity,
        latest.is_provisional,
        bases.basis,
        list(earlier.collision_year order by earlier.collision_year) as earlier_years,
        any_value(latest.estimate) as estimate,
        any_value(latest.lower) as lower,
        any_value(latest.upper) as upper,
        avg(earlier.estimate order by earlier.collision_year) as earlier_estimate,
        avg(earlier.lower order by earlier.collision_year) as earlier_lower,
        avg(earlier.upper order by earlier.collision_year) as earlier_upper,
        any_value(latest.force_neutral) - avg(earlier.force_neutral) as neutral_change,
        {{ rate_difference_variance(
            'any_value(latest.estimate)', 1, 'any_value(latest.standard_error)',
            'sum(earlier.estimate)', 'count(*)', 'sum(earlier.standard_error)'
        ) }} as change_variance
    from years as latest
    cross join bases
    inner join years as earlier
        on
            latest.area_type = earlier.area_type and latest.area = earlier.area
            and latest.severity = earlier.severity
            and latest.collision_year - earlier.collision_year between 1 and bases.year_count
    group by all
    having count(*) >= any_value(bases.minimum_year_count)
)

select
    * exclude (neutral_change, change_variance),
    if(severity = 'ksi', 'not_comparable', {{ classify_difference(
        'estimate - earlier_estimate', 'neutral_change', 'change_variance'
    ) }}) as outcome,
    {{ severity_label_columns() }}
from pairs
