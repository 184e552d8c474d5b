{{ config(materialized='view') }}

with vehicles as (
    select * from {{ strip_database_name(ref('work_vehicle_dimensions')) }}
),

collisions as (
    select * from {{ strip_database_name(ref('collision_details')) }}
)

select
    vehicles.collision_index,
    vehicles.vehicle_reference,
    {{ stats19_label('vehicles', 'vehicle_type') }} as vehicle_type,
    {{ work_category_label('vehicles', 'vehicle_type') }} as vehicle_group,
    nullif(vehicles.age_of_driver, -1) as driver_age,
    {{ work_category_label('vehicles', 'age') }} as driver_age_band,
    {{ work_category_label('vehicles', 'sex') }} as driver_sex,
    vehicles.driver_imd_decile as driver_deprivation_decile,
    case
        when vehicles.is_recorded_work then 'work'
        when vehicles.is_unknown_purpose then 'unknown'
        else 'non_work'
    end as journey_purpose,
    vehicles.is_modelled,
    vehicles.work_probability,
    vehicles.force_neutral_probability,
    collisions.work_probability as collision_work_probability,
    collisions.* exclude (collision_index, work_probability)  -- noqa: AM04, RF02
from vehicles
inner join collisions using (collision_index)
