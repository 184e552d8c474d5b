{{ config(
    parameters=['relation', 'vehicles := null', 'by_vehicle := false', 'adjusted_ksi := false']
) }}

{{ estimate_work(
    ref('work_casualty_dimensions'), ['collision_index', 'vehicle_reference', 'casualty_reference'],
    is_by_vehicle='by_vehicle',
    record_weight='if(adjusted_ksi, adjusted_serious + (recorded_severity = 1)::integer, 1)'
) }}
