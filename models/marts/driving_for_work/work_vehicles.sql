select
    collisions.collision_index,
    vehicles.vehicle_reference,
    collisions.collision_year,
    nullif(collisions.police_force, -1) as police_force,
    vehicles.vehicle_group,
    vehicles.journey_purpose,
    vehicles.is_training_record,
    vehicles.basis,
    vehicles.model_probability,
    vehicles.adjustment_factor,
    vehicles.work_probability,
    vehicles.force_neutral_probability,
    collisions.is_provisional,
    {{ work_result_flags() }}
from {{ ref('work_vehicle_probabilities') }} as vehicles
inner join {{ ref('work_collision_details') }} as collisions using (collision_id)
