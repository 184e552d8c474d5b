{% set pedestrian = 3 %}

with casualties as (
    select * from {{ ref('stg_casualties') }}
),

vehicles as (
    select * from {{ ref('work_vehicles') }}
),

collisions as (
    select * from {{ ref('work_collisions') }}
)

select
    casualties.collision_index,
    casualties.vehicle_reference,
    casualties.casualty_reference,
    collisions.collision_year,
    collisions.police_force,
    casualties.casualty_severity,
    coalesce(casualties.casualty_class = {{ pedestrian }}, casualties.casualty_type = 0, false)
        as is_pedestrian,
    vehicles.work_probability as vehicle_work_probability,
    collisions.work_probability as collision_work_probability,
    collisions.is_provisional,
    {{ work_result_flags() }}
from casualties
inner join vehicles using (collision_index, vehicle_reference)
inner join collisions using (collision_index)
