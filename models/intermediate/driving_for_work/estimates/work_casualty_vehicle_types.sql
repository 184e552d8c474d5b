{{ config(materialized='ephemeral') }}

with vehicle_types as (
    select
        collision_id,
        by_vehicle_type as by_working_vehicle_type,
        {{ probability_of_any('estimate') }} as estimate,
        {{ probability_of_any('force_neutral') }} as force_neutral,
        max(minimum) as minimum,
        max(maximum) as maximum
    from {{ ref('work_vehicle_scenarios') }}
    group by collision_id, by_vehicle_type
)

select
    casualties.police_force,
    casualties.unit_id,
    casualties.collision_year,
    casualties.severity_part,
    casualties.weight,
    vehicle_types.*
from {{ ref('work_casualty_scenarios') }} as casualties
inner join vehicle_types using (collision_id)
