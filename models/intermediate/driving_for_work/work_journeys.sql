with vehicles as (
    select
        staged.* exclude (specification),
        coalesce(staged.specification, inferred.specification) as specification,
        staged.specification is null as is_specification_inferred
    from {{ ref('stg_vehicles') }} as staged
    left join {{ ref('work_inferred_specifications') }} as inferred using (collision_index)
),

collisions as (
    select * from {{ ref('work_collision_details') }}
),

purposes as (
    select * from {{ ref('work_journey_purposes') }}
),

vehicle_types as (
    select * from {{ ref('work_vehicle_types') }}
)

select
    collisions.collision_id,
    vehicles.vehicle_reference,
    collisions.collision_year,
    collisions.police_force,
    vehicles.specification,
    vehicles.is_specification_inferred,
    coalesce(purposes.recorded_purpose, 'unknown') as recorded_purpose,
    coalesce(purposes.is_commuting, false) as is_commuting,
    vehicles.journey_purpose_code is not null
    and purposes.recorded_purpose is null as has_unlisted_purpose,
    collisions.is_crash_record,
    -- A type that the seed does not list follows the rules for an unknown type.
    coalesce(vehicle_types.vehicle_type, -1) as listed_vehicle_type,
    coalesce(vehicles.vehicle_type, -1) as vehicle_type,
    coalesce(nullif(vehicles.sex_of_driver, 3), -1) as sex_of_driver,
    coalesce(vehicles.age_of_driver, -1) as age_of_driver,
    (vehicles.age_of_driver is null)::integer as is_age_missing,
    coalesce(nullif(vehicles.towing_and_articulation, 9), -1) as towing_and_articulation,
    vehicles.driver_imd_decile,
    collisions.collision_hour,
    collisions.day_of_week,
    collisions.collision_month,
    collisions.is_near_junction,
    collisions.urban_or_rural_area
from vehicles
inner join collisions using (collision_index)
left join purposes using (specification, journey_purpose_code)
left join vehicle_types on vehicles.vehicle_type = vehicle_types.vehicle_type
