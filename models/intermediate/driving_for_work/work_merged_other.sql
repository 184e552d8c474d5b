-- DfT's conversion to the 2024 codes turns Other into Not known, and R's stats19 keeps that column.
with vehicles as (
    select * from {{ ref('work_journeys') }}
    where
        is_specification_inferred and specification = 2011 and recorded_purpose = 'unknown'
        and not {{ is_simulated('stats19') }}
),

casualty_vehicles as (
    select distinct
        collisions.collision_id,
        casualties.vehicle_reference
    from {{ ref('work_collision_details') }} as collisions
    semi join vehicles using (collision_id)
    inner join {{ ref('stg_casualties') }} as casualties using (collision_index)
),

-- Some files keep Other, and then nothing was merged.
unmerged_force_years as (
    select distinct
        police_force,
        collision_year
    from {{ ref('work_journeys') }}
    where recorded_purpose = 'other'
),

described as (
    select
        vehicles.*,
        collisions.collision_severity,
        vehicle_types.adjustment_group,
        casualty_vehicles.vehicle_reference is not null as has_casualty
    from vehicles
    anti join unmerged_force_years using (police_force, collision_year)
    inner join {{ ref('work_collision_details') }} as collisions using (collision_id)
    inner join {{ ref('work_vehicle_types') }} as vehicle_types
        on vehicles.listed_vehicle_type = vehicle_types.vehicle_type
    left join casualty_vehicles using (collision_id, vehicle_reference)
)

select
    described.collision_id,
    described.vehicle_reference,
    other_shares.other_share
from described
inner join {{ ref('national_other_shares') }} as other_shares
    using (police_force, collision_year, collision_severity, adjustment_group, has_casualty)
