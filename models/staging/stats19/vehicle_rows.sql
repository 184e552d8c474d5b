{{ config(materialized='view') }}

with vehicles as (
    select * from {{ strip_database_name(ref('base_vehicles')) }}
    where collision_index is not null
),

files as (
    select
        file_id,
        layout <> 'collision_index' as is_old_layout,
        list_contains(column_names, 'journey_purpose_of_driver_historic') as has_historic_purpose,
        list_contains(column_names, 'vehicle_manoeuvre_historic') as has_historic_manoeuvre
    from {{ strip_database_name(ref('stats19_files')) }}
),

joined as (
    select
        vehicles.*,
        files.is_old_layout,
        files.has_historic_purpose,
        files.has_historic_manoeuvre
    from vehicles
    inner join files using (file_id)
),

-- No field names the specification, and forces switched within a year, so each record is judged.
specified as (
    select
        *,
        case
            when not has_historic_purpose
                then case
                    when journey_purpose_of_driver in (8, 9) then 2024
                    when journey_purpose_of_driver in (3, 4, 5, 15) then 2011
                    -- In the current layout, 7 can be DfT's conversion of 3 or 4.
                    when is_old_layout then if(journey_purpose_of_driver = 7, 2024, 2011)
                end
            when journey_purpose_of_driver_historic is not null then 2011
            when journey_purpose_of_driver is not null then 2024
            when vehicle_manoeuvre_historic is not null then 2011
            when vehicle_location_restricted_lane_historic is not null then 2011
            else 2024
        end as specification,
        not has_historic_manoeuvre and vehicle_manoeuvre not in (19, 20) as is_manoeuvre_historic
    from joined
)

select
    file_id,
    collision_index,
    vehicle_reference,
    specification,
    -- DfT's conversion to the 2024 codes turns Other into Not known, so the original comes first.
    coalesce(journey_purpose_of_driver_historic, journey_purpose_of_driver) as journey_purpose_code,
    -- DfT's 2024 release gives e-scooters no type. Later ones give 33.
    coalesce(vehicle_type, if(escooter_flag = 1, 33, null)) as vehicle_type,
    towing_and_articulation,
    if(is_manoeuvre_historic, vehicle_manoeuvre, vehicle_manoeuvre_historic)
        as vehicle_manoeuvre_historic,
    if(is_manoeuvre_historic, null, vehicle_manoeuvre) as vehicle_manoeuvre,
    first_point_of_impact,
    sex_of_driver,
    age_of_driver,
    engine_capacity_cc,
    propulsion_code,
    age_of_vehicle,
    driver_imd_decile
from specified
