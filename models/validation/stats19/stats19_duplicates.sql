{{ find_duplicates('collisions', ref('collision_rows')) }}
union all
{{ find_duplicates('vehicles', ref('vehicle_rows')) }}
union all
{{ find_duplicates('casualties', ref('casualty_rows')) }}
union all
{{ find_duplicates('severity_adjustments', ref('base_severity_adjustments')) }}
