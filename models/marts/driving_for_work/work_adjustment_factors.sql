{% set chosen = quote_literal(var('work_adjustment_factors')) %}

with vehicles as (
    select * from {{ ref('work_harmonised_vehicles') }}
),

vehicle_types as (
    select * from {{ ref('work_vehicle_types') }}
),

derived as (
    select
        vehicle_types.adjustment_group,
        count(*) filter (vehicles.recorded_purpose = 'other') as other_vehicles,
        count(*) filter (vehicles.recorded_purpose = 'unknown') as unknown_vehicles,
        avg((vehicles.recorded_purpose = 'other')::integer) as adjustment_factor,
        'derived' as origin,
        3 as preference
    from vehicles
    inner join vehicle_types on vehicles.listed_vehicle_type = vehicle_types.vehicle_type
    where
        vehicles.has_active_other
        and vehicles.recorded_purpose in ('other', 'unknown')
        and vehicle_types.adjustment_group != 'none'
    group by vehicle_types.adjustment_group
),

saved as (
    select
        *,
        model_source || '_model' as origin,
        2 as preference
    from {{ ref('work_supplied_model') }}
    where part = 'adjustment_factor'
),

-- Unless it is chosen, Table 6 only stands in for a group with nothing to derive a factor from.
published as (
    select
        *,
        version as origin,
        if(version = {{ chosen }}, 1, 4) as preference
    from {{ ref('dft_work_adjustment_factors') }}
),

candidates as (
    select * from derived
    union all by name
    select * from saved
    union all by name
    select * from published
)

select
    adjustment_group,
    other_vehicles,
    unknown_vehicles,
    adjustment_factor,
    sqrt(adjustment_factor * (1 - adjustment_factor) / (other_vehicles + unknown_vehicles))
        as standard_error,
    origin,
    {{ is_simulated('stats19') }} as is_simulated
from candidates
qualify row_number() over (partition by adjustment_group order by preference asc, origin desc) = 1
