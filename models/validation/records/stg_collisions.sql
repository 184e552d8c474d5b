with collisions as (
    {{ one_row_per_key('collisions', ref('collision_rows'), ref('stats19_gate')) }}
),

grid_positions as (
    select * from {{ strip_database_name(ref('grid_positions')) }}
)

select
    collisions.* exclude (file_id, easting, northing, latitude, longitude),  -- noqa: RF02
    cast(year(collisions.collision_date) as integer) as collision_year,
    cast(dayofweek(collisions.collision_date) + 1 as integer) as day_of_week,
    coalesce(collisions.latitude, round(grid_positions.latitude, 6)) as latitude,
    coalesce(collisions.longitude, round(grid_positions.longitude, 6)) as longitude
from collisions
left join grid_positions
    on collisions.easting = grid_positions.easting and collisions.northing = grid_positions.northing
