{#- A smaller share of a code's collisions in an authority is the grid's error at a boundary. -#}
{% set minimum_predecessor_share = 0.1 %}
{% set maximum_distance_cells = 5 %}

with collisions as (
    select
        staged.collision_index,
        staged.collision_year,
        recorded.unitary_code,
        recorded.recorded_code,
        {{ authority_grid_index('staged.latitude') }} as grid_row,
        {{ authority_grid_index('staged.longitude') }} as grid_column
    from {{ ref('stg_collisions') }} as staged
    semi join {{ ref('work_years') }} using (collision_year)
    inner join {{ ref('work_recorded_authorities') }} as recorded
        on {{ recorded_authority_key() }} = recorded.recorded_authority_key
    where recorded.district_code is null
),

cells as (
    select distinct
        grid_row,
        grid_column
    from collisions
),

distances as (
    select
        cells.grid_row,
        cells.grid_column,
        runs.local_authority_code,
        abs(row_offsets.row_offset) + greatest(
            runs.first_column - cells.grid_column, cells.grid_column - runs.last_column, 0
        ) as distance_cells
    from cells
    cross join range(-2, 3) as row_offsets (row_offset)
    inner join {{ ref('authority_grid') }} as runs
        on cells.grid_row + row_offsets.row_offset = runs.grid_row
),

nearest as (
    select
        grid_row,
        grid_column,
        arg_min(local_authority_code, (distance_cells, local_authority_code)) as located_code
    from distances
    where distance_cells <= {{ maximum_distance_cells }}
    group by all
),

located as (
    select
        collisions.*,
        nearest.located_code
    from collisions
    left join nearest using (grid_row, grid_column)
),

code_shares as (
    select
        recorded_code,
        located_code,
        count(*) / sum(count(*)) over (partition by recorded_code) as collision_share
    from located
    where located_code is not null
    group by recorded_code, located_code
),

-- A code whose collisions lie in one authority has replaced that authority's code.
predecessors as (
    select
        recorded_code,
        any_value(located_code) as predecessor_code
    from code_shares
    where collision_share >= {{ minimum_predecessor_share }}
    group by recorded_code
    having count(*) = 1 and max(collision_share) >= 1 - 2 * {{ minimum_predecessor_share }}
)

select
    located.collision_index,
    located.collision_year,
    located.recorded_code,
    coalesce(located.unitary_code, predecessors.predecessor_code, located.located_code)
        as local_authority_code,
    case
        when located.unitary_code is not null then 'highway_authority'
        when predecessors.predecessor_code is not null then 'predecessor'
        when located.located_code is not null then 'coordinates'
        else 'none'
    end as placed_by
from located
left join predecessors using (recorded_code)
