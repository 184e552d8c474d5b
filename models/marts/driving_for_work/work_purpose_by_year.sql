select
    collision_year,
    sum(vehicles)::bigint as vehicles,
    sum(work_vehicles)::bigint as work_vehicles,
    sum(non_work_vehicles)::bigint as non_work_vehicles,
    sum(unknown_vehicles)::bigint as unknown_vehicles,
    sum(unknown_vehicles) / sum(vehicles) as unknown_share,
    {{ is_simulated('stats19') }} as is_simulated
from {{ ref('work_force_years') }}
group by collision_year
order by collision_year
