select
    bridge.*,  -- noqa: AM04
    sensitivity.minimum,
    sensitivity.odds_halved,
    sensitivity.odds_doubled,
    sensitivity.maximum,
    sensitivity.force_neutral,
    estimates.lower,
    estimates.upper,
    {{ severity_label_columns() }}
from {{ strip_database_name(ref('work_bridge')) }} as bridge
inner join {{ strip_database_name(ref('work_sensitivity')) }} as sensitivity
    using (measure, severity, area_type, area, collision_year)
inner join {{ strip_database_name(ref('work_estimates')) }} as estimates
    using (measure, severity, area_type, area, collision_year)
where estimates.breakdown = 'all'
