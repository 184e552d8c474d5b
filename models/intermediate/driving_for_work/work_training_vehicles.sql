with vehicles as (
    select * from {{ ref('work_harmonised_vehicles') }}
),

collisions as (
    select
        collision_id,
        collision_index
    from {{ ref('work_collision_details') }}
)

select
    collision_id,
    vehicles.vehicle_reference,
    vehicles.journey_purpose = 'work' as is_work,
    -- MD5 never changes between versions, and keeps a collision's vehicles in one fold.
    (md5_number_lower(collisions.collision_index) % 5 + 1)::integer as fold,
    {{ work_predictors() | join(', ') }}
from vehicles
inner join collisions using (collision_id)
where vehicles.is_training_record
