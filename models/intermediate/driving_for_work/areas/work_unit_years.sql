select
    unit_id,
    police_force,
    collision_year,
    count(*) as vehicles,
    count(*) filter (is_unknown_purpose) as unknown_vehicles,
    sum(work_probability::decimal(18, 12)) as estimate,
    sum(force_neutral_probability::decimal(18, 12)) as force_neutral
from {{ ref('work_vehicle_dimensions') }}
group by all
