with casualties as (
    {{ one_row_per_key('casualties', ref('casualty_rows'), ref('stats19_gate')) }}
),

adjustments as (
    {{ one_row_per_key(
        'severity_adjustments', ref('base_severity_adjustments'), ref('stats19_gate')
    ) }}
    {% if not fetch_rows(ref('stats19_files'), "where kind = 'severity_adjustments'") %}
        -- There is no lookup, so the planner can drop the join below.
        limit 0  -- noqa: AM09
    {% endif %}
)

select
    casualties.* exclude (file_id, casualty_adjusted_severity_serious),  -- noqa: RF02
    coalesce(
        casualties.casualty_adjusted_severity_serious,
        cast(adjustments.casualty_adjusted_severity_serious as decimal(9, 8))
    ) as casualty_adjusted_severity_serious
from casualties
left join adjustments using (collision_index, vehicle_reference, casualty_reference)
