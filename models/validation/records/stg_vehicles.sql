with vehicles as (
    {{ one_row_per_key('vehicles', ref('vehicle_rows'), ref('stats19_gate')) }}
)

select * exclude (file_id) from vehicles
