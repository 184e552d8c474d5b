{% set metropolitan_police = 1 %}
{% set roundabout, slip_road = 1, 7 %}

with located as (
    select
        staged.*,  -- noqa: AM04
        years.is_provisional,
        recorded.highway_code,
        -- Until 2019 the Isles of Scilly appear only as a highway authority.
        coalesce(recorded.unitary_code, recorded.district_code, inferred.local_authority_code)
            as local_authority_code
    from {{ ref('stg_collisions') }} as staged
    inner join {{ ref('work_years') }} as years using (collision_year)
    left join {{ ref('work_inferred_authorities') }} as inferred using (collision_index)
    left join {{ ref('work_recorded_authorities') }} as recorded
        on {{ recorded_authority_key() }} = recorded.recorded_authority_key
),

collisions as (
    select
        located.*,
        coalesce(authorities.highway_authority_code, located.highway_code) as highway_authority_code
    from located
    left join {{ ref('current_authorities') }} as authorities using (local_authority_code)
)

-- The model takes -1 for whatever is missing, however the files code it.
select
    (row_number() over (order by collision_year, collision_index))::integer as collision_id,
    collision_index,
    collision_year,
    is_provisional,
    collision_severity,
    coalesce(police_force, -1) as police_force,
    local_authority_code,
    highway_authority_code,
    (
        dense_rank() over (order by police_force, local_authority_code, highway_authority_code)
    )::integer
        as unit_id,
    coalesce(collision_hour, -1) as collision_hour,
    coalesce(day_of_week, -1) as day_of_week,
    coalesce(month(collision_date), -1)::integer as collision_month,
    coalesce(nullif(urban_or_rural_area, 3), -1) as urban_or_rural_area,
    case
        when junction_detail_historic != 99 then (junction_detail_historic > 0)::integer
        when junction_detail_historic = 99 then -1
        -- The 2024 junction codes leave out roundabouts and slip roads.
        when road_type in ({{ roundabout }}, {{ slip_road }}) then 1
        when junction_detail != 99 then (junction_detail > 0)::integer
        else -1
    end as is_near_junction,
    coalesce(
        is_crash_system::boolean,
        case
            when collision_injury_based is not null
                then collision_injury_based = 1 and police_force != {{ metropolitan_police }}
        end
    ) as is_crash_record
from collisions
