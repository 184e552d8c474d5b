{{ config(schema='record_attributes') }}

with vehicles as (
    select * from {{ ref('work_vehicle_probabilities') }}
),

collisions as (
    select * from {{ ref('work_collision_details') }}
)

select
    vehicles.collision_id,
    collisions.collision_index,
    vehicles.vehicle_reference,
    collisions.unit_id,
    if(collisions.collision_severity between 1 and 3, collisions.collision_severity, -1)
        as severity_part,
    {{ work_category('vehicle_type', 'vehicles.vehicle_type') }} as by_vehicle_type,
    {{ work_category('age', 'vehicles.age_of_driver') }} as by_age,
    {{ work_category('sex', 'vehicles.sex_of_driver') }} as by_sex,
    {% for predictor in work_predictors() %}
        vehicles.{{ predictor }},
    {% endfor %}
    vehicles.listed_vehicle_type,
    vehicles.driver_imd_decile,
    vehicles.recorded_purpose,
    vehicles.is_commuting,
    vehicles.journey_purpose = 'work' as is_recorded_work,
    vehicles.journey_purpose = 'unknown' as is_unknown_purpose,
    vehicles.is_modelled,
    vehicles.basis = 'adjusted_model' as is_adjusted,
    vehicles.model_probability,
    vehicles.adjustment_factor,
    vehicles.work_probability,
    vehicles.force_neutral_probability
from vehicles
inner join collisions using (collision_id)
