select
    count(collision_index) as collisions,
    count(*) filter (where collision_index like '____SIM%') as simulated_collisions,
    simulated_collisions > 0 as is_stats19_simulated
from {{ ref('base_collisions') }}
