with journeys as (
    select * from {{ ref('work_journeys') }}
    where specification = 2011
),

supplied as (
    select * from {{ ref('work_supplied_model') }}
    where part = 'force_year'
),

force_years as (
    select
        police_force,
        collision_year,
        count(*) filter (recorded_purpose = 'other') as other_vehicles,
        count(*) filter (recorded_purpose != 'unknown') as stated_vehicles,
        bool_and(is_specification_inferred) as is_other_merged
    from journeys
    group by police_force, collision_year
),

partial_force_years as (
    select
        forces.police_force,
        coverage.collision_year,
        least(sum(coverage.collisions) / sum(coverage.expected_collisions), 1) as covered_share
    from {{ ref('work_authority_coverage') }} as coverage
    inner join {{ ref('work_force_authorities') }} as forces using (local_authority_code)
    group by all
    having not bool_and(coverage.is_covered)
)

-- The rule is for a whole force-year, of which the input may hold one council's part. A supplied
-- model saw the whole. Otherwise the minimum count is scaled to the part.
select
    force_years.*,
    force_years.collision_year <= {{ var('work_other_last_year') }} and coalesce(
        supplied.is_active_user,
        force_years.other_vehicles > 0
        and force_years.other_vehicles
        >= {{ var('work_other_minimum_count') }} * coalesce(partial_force_years.covered_share, 1)
        and force_years.other_vehicles
        >= {{ var('work_other_minimum_share') }} * force_years.stated_vehicles
    ) as is_active_user
from force_years
left join supplied using (police_force, collision_year)
left join partial_force_years using (police_force, collision_year)
