with collisions as (
    select * from {{ ref('work_collision_details') }}
),

vehicles as (
    select * from {{ ref('work_vehicles') }}
),

-- A collision is work-related unless every vehicle in it is not: 1 - product(1 - probability).
probabilities as (
    select
        collision_index,
        {{ probability_of_any('work_probability') }} as work_probability
    from vehicles
    group by collision_index
)

select
    collisions.collision_index,
    collisions.collision_year,
    nullif(collisions.police_force, -1) as police_force,
    collisions.collision_severity,
    probabilities.work_probability,
    collisions.is_provisional,
    {{ work_result_flags() }}
from collisions
left join probabilities using (collision_index)
