{{ config(materialized='view') }}

{% set killed = 1 %}

with casualties as (
    select * from {{ strip_database_name(ref('work_casualty_dimensions')) }}
),

vehicles as (
    select * from {{ strip_database_name(ref('work_vehicle_dimensions')) }}
),

collisions as (
    select * from {{ strip_database_name(ref('collision_details')) }}
)

select
    casualties.collision_index,
    casualties.vehicle_reference,
    casualties.casualty_reference,
    {{ work_severity_name('casualties.recorded_severity') }} as severity,
    casualties.adjusted_serious + (casualties.recorded_severity = {{ killed }})::integer
        as adjusted_ksi_probability,
    {{ stats19_label('casualties', 'casualty_class') }} as casualty_class,
    {{ work_category_label('casualties', 'road_user') }} as road_user,
    casualties.age_of_casualty as age,
    {{ work_category_label('casualties', 'age') }} as age_band,
    {{ work_category_label('casualties', 'sex') }} as sex,
    casualties.home_local_authority,
    casualties.home_local_authority_code,
    casualties.home_highway_authority_code,
    {{ stats19_label('casualties', 'casualty_home_area_type') }} as home_area_type,
    casualties.casualty_imd_decile as deprivation_decile,
    {{ work_category_label('vehicles', 'vehicle_type') }} as vehicle_group,
    vehicles.work_probability as vehicle_work_probability,
    collisions.work_probability as collision_work_probability,
    collisions.* exclude (collision_index, work_probability)  -- noqa: AM04, RF02
from casualties
inner join vehicles using (collision_index, vehicle_reference)
inner join collisions using (collision_index)
