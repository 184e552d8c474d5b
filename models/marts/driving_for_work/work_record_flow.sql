with outside as (
    select
        collisions.collision_year,
        'outside_chosen_years' as outcome,
        count(*) as vehicles
    from {{ ref('stg_collisions') }} as collisions
    anti join {{ ref('work_years') }} using (collision_year)
    inner join {{ ref('stg_vehicles') }} using (collision_index)
    group by collisions.collision_year
),

estimated as (
    select
        collision_year,
        basis as outcome,
        count(*) as vehicles
    from {{ ref('work_vehicles') }}
    group by collision_year, basis
),

outcomes as (
    select * from outside
    union all
    select * from estimated
)

select
    *,
    {{ is_simulated('stats19') }} as is_simulated
from outcomes
