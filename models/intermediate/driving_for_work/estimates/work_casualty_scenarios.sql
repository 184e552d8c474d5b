{{ config(materialized='ephemeral') }}

select
    weighted.collision_id,
    weighted.collision_year,
    weighted.severity_part,
    weighted.weight,
    weighted.casualty_class,
    weighted.by_road_user,
    weighted.by_age,
    weighted.by_sex,
    {% for scenario in work_scenarios() %}
        vehicles.{{ scenario }} as vehicle_{{ scenario }},
        collisions.{{ scenario }} as collision_{{ scenario }},
    {% endfor %}
    collisions.police_force,
    collisions.unit_id,
    collisions.possible_vehicles,
    vehicles.by_vehicle_type
from {{ ref('work_casualty_severities') }} as weighted
inner join {{ ref('work_vehicle_scenarios') }} as vehicles using (collision_id, vehicle_reference)
inner join {{ ref('work_collision_scenarios') }} as collisions using (collision_id)
