{{ config(materialized='view') }}

with collisions as (
    select * from {{ strip_database_name(ref('base_collisions')) }}
    where collision_index is not null
),

files as (
    select * from {{ strip_database_name(ref('stats19_files')) }}
),

-- A file without `junction_detail_historic` holds the codes of both specifications in one column.
-- 0 and 99 are in both, and follow the layout.
specified as (
    select
        collisions.*,
        case
            when list_contains(files.column_names, 'junction_detail_historic') then false
            when collisions.junction_detail in (0, 99) then files.layout <> 'collision_index'
            else collisions.junction_detail not between 13 and 19
        end as is_junction_historic,
        collisions.latitude is not null and collisions.longitude is not null as has_position
    from collisions
    inner join files using (file_id)
)

select
    file_id,
    collision_index,
    date as collision_date,
    cast(time // 60 as integer) as collision_hour,
    cast(time % 60 as integer) as collision_minute,
    police_force,
    local_authority_district,
    local_authority_ons_district,
    local_authority_highway,
    collision_severity,
    number_of_vehicles,
    number_of_casualties,
    case when has_position then round(latitude, 6) end as latitude,
    case when has_position then round(longitude, 6) end as longitude,
    location_easting_osgr as easting,
    location_northing_osgr as northing,
    lsoa_of_accident_location,
    first_road_class,
    first_road_number,
    road_type,
    speed_limit,
    if(is_junction_historic, junction_detail, junction_detail_historic)
        as junction_detail_historic,
    if(is_junction_historic, null, junction_detail) as junction_detail,
    urban_or_rural_area,
    light_conditions,
    collision_injury_based,
    is_crash_system
from specified
