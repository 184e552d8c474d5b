with homes as (
    {{ one_row_per_key('casualty_homes', ref('base_casualty_homes'), ref('linkage_gate')) }}
)

select
    collision_index,
    vehicle_reference,
    casualty_reference,
    casualty_postcode as postcode,
    lsoa_of_casualty
from homes
