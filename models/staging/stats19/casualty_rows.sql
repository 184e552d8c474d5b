{{ config(materialized='view') }}

select
    file_id,
    collision_index,
    vehicle_reference,
    casualty_reference,
    casualty_class,
    sex_of_casualty,
    age_of_casualty,
    casualty_severity,
    casualty_type,
    cast(casualty_adjusted_severity_serious as decimal(9, 8)) as casualty_adjusted_severity_serious,
    casualty_home_area_type,
    casualty_imd_decile,
    casualty_postcode as postcode,
    lsoa_of_casualty
from {{ strip_database_name(ref('base_casualties')) }}
where collision_index is not null
