with areas as (
    select distinct
        area_id,
        area_type,
        area_key,
        area,
        area_code,
        is_local
    from {{ ref('work_unit_areas') }}
),

unit_years as (
    select
        *,
        {{ has_material_difference(
            'sum(estimate) over force_year', 'sum(force_neutral) over force_year'
        ) }} as is_force_flagged
    from {{ ref('work_unit_years') }}
    window force_year as (partition by police_force, collision_year)
),

-- An area is flagged with the force that records most of it, or by its own estimates.
recorded as (
    select
        units.area_id,
        unit_years.collision_year,
        sum(unit_years.vehicles * unit_years.is_force_flagged::integer) / sum(unit_years.vehicles)
        > 0.5
        or {{ has_material_difference(
            'sum(unit_years.estimate)', 'sum(unit_years.force_neutral)'
        ) }}
            as has_recording_bias
    from unit_years
    inner join {{ ref('work_unit_areas') }} as units using (unit_id)
    group by all
),

coverage as (
    select * from {{ ref('work_area_coverage') }}
),

area_years as (
    select
        areas.*,
        years.*,
        coalesce(recorded.has_recording_bias, false) as has_recording_bias,
        coalesce(coverage.has_fewer_forces, false) as has_fewer_forces,
        coalesce(coverage.has_fewer_authorities, false) as has_fewer_authorities,
        -- A year in which a covered authority had no collision is a zero, not a gap.
        recorded.area_id is not null or (areas.is_local and coverage.is_covered) as is_reported
    from areas
    cross join {{ ref('work_years') }} as years
    left join recorded using (area_id, collision_year)
    left join coverage using (area_type, area_key, collision_year)
)

select
    area_id,
    area_type,
    area,
    area_code,
    collision_year,
    coalesce(collision_year::varchar, min(collision_year) || ' to ' || max(collision_year))
        as period,
    min(months) < 12 as has_part_year,
    bool_or(is_provisional) as is_provisional,
    bool_or(has_fewer_forces) as has_fewer_forces,
    bool_or(has_fewer_authorities) as has_fewer_authorities,
    bool_or(has_recording_bias) as has_recording_bias
from area_years
group by area_id, area_type, area, area_code, rollup(collision_year)
having bool_or(is_reported) and (collision_year is not null or count(*) > 1)
