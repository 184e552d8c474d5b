{{ config(parameters=['relation']) }}

{{ estimate_work(
    ref('work_vehicle_dimensions'), ['collision_index', 'vehicle_reference'],
    is_by_vehicle='true', vehicles='null::varchar'
) }}
