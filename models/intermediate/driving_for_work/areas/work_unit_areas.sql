{% set police_scotland = 99 %}

with units as (
    select
        unit_id,
        police_force,
        local_authority_code,
        highway_authority_code,
        count(*) as collisions,
        list(distinct collision_year) as years
    from {{ ref('work_collision_details') }}
    group by all
),

authorities as (
    select * from {{ ref('current_authorities') }}
),

highways as (
    select distinct
        highway_authority_code,
        highway_authority_name
    from authorities
),

memberships as (
    select
        units.*,
        unnest([
            ('total', 'all', 'Great Britain', 'K03000001'),
            ('country', forces.country, forces.country, case forces.country
                when 'England' then 'E92000001'
                when 'Scotland' then 'S92000003'
                when 'Wales' then 'W92000004'
            end),
            (
                'police_force', nullif(units.police_force, -1)::varchar,
                coalesce(forces.police_force_name, 'Force ' || nullif(units.police_force, -1)),
                -- Scotland's former forces have no code of their own.
                if(
                    forces.country != 'Scotland' or units.police_force = {{ police_scotland }},
                    forces.police_force_area,
                    null
                )
            ),
            (
                'local_authority', units.local_authority_code,
                authorities.local_authority_name, units.local_authority_code
            ),
            (
                'highway_authority', units.highway_authority_code,
                highways.highway_authority_name, units.highway_authority_code
            )
        ]::struct(
            area_type varchar, area_key varchar, area_name varchar, ons_code varchar
        )[], recursive := true)
    from units
    left join {{ ref('police_forces') }} as forces using (police_force)
    left join authorities using (local_authority_code)
    left join highways on units.highway_authority_code = highways.highway_authority_code
),

-- A country must be covered in every year, and a smaller area in the years in which it appears.
partial_areas as (
    select distinct
        area_type,
        area_key
    from memberships
    inner join {{ ref('work_area_coverage') }} as coverage using (area_type, area_key)
    where
        not coverage.is_covered
        and (
            area_type in ('total', 'country')
            or list_contains(memberships.years, coverage.collision_year)
        )
)

select
    memberships.* exclude (years, ons_code),  -- noqa: RF02
    area_type in ('local_authority', 'highway_authority') as is_local,
    partial_areas.area_key is not null as is_partial,
    case
        when not is_partial then coalesce(memberships.area_name, 'Not known')
        when area_type = 'total' then 'All areas in the input'
        else memberships.area_name || ' (part)'
    end as area,
    if(is_partial, null, memberships.ons_code) as area_code,
    (dense_rank() over (order by area_type, area_key))::integer as area_id
from memberships
left join partial_areas using (area_type, area_key)
