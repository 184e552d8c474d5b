select
    replace(column_name, '_vehicles', '') as journey_purpose,
    sum(recorded)::bigint as vehicles,
    sum(recorded) / sum(sum(recorded)) over () as share,  -- noqa: RF04
    {{ is_simulated('stats19') }} as is_simulated
from {{ ref('work_purpose_by_year') }}
unpivot (recorded for column_name in (
    work_vehicles, non_work_vehicles, unknown_vehicles
))
group by column_name
