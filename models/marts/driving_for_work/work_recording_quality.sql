with force_years as (
    select
        police_force,
        collision_year,
        sum(vehicles)::bigint as vehicles,
        sum(unknown_vehicles) / sum(vehicles) as unknown_share,
        sum(estimate) as estimate,
        sum(force_neutral) as force_neutral
    from {{ ref('work_unit_years') }}
    group by police_force, collision_year
)

select
    nullif(force_years.police_force, -1) as police_force,
    coalesce(
        forces.police_force_name, 'Force ' || nullif(force_years.police_force, -1), 'Not known'
    )
        as police_force_name,
    force_years.collision_year,
    force_years.vehicles,
    force_years.unknown_share,
    round(force_years.estimate, 8)::double as estimate,
    round(force_years.force_neutral, 8)::double as force_neutral,
    round(force_years.force_neutral / nullif(force_years.estimate, 0) - 1, 8)
        as relative_difference,
    {{ has_material_difference('force_years.estimate', 'force_years.force_neutral') }}
        as has_recording_bias,
    years.is_provisional,
    {{ work_result_flags() }}
from force_years
inner join {{ ref('work_years') }} as years using (collision_year)
left join {{ ref('police_forces') }} as forces using (police_force)
