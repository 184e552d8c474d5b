{#- Provisional national files lack an authority or two, and are still national. -#}
{% set maximum_missing_share = 0.01 %}

with authorities as (
    select
        *,
        'all' as total,
        local_authority_code as authority_key,
        police_force::varchar as force_key
    from {{ ref('work_force_authorities') }}
),

-- A gap is a year that lacks an authority which another year covers.
coverage as (
    select
        *,
        not is_covered and bool_or(is_covered) over (partition by local_authority_code) as is_gap
    from {{ ref('work_authority_coverage') }}
),

members as (
    select distinct
        area_type,
        area_key,
        local_authority_code
    from authorities
    unpivot (area_key for area_type in (
        total, country, force_key as police_force, authority_key as local_authority,
        highway_authority_code as highway_authority
    ))
),

areas as (
    select
        members.area_type,
        members.area_key,
        coverage.collision_year,
        bool_and(coverage.has_force_records) as has_every_force,
        bool_or(coverage.is_gap and not coverage.has_force_records) as has_fewer_forces,
        sum(coverage.national_collisions) as national_collisions,
        sum(if(not coverage.is_covered, coverage.national_collisions, 0)) as missing_collisions,
        sum(if(coverage.is_gap and coverage.has_force_records, coverage.national_collisions, 0))
            as gap_collisions,
        bool_or(coverage.is_covered) as has_any_authority
    from members
    inner join coverage using (local_authority_code)
    group by all
)

select
    area_type,
    area_key,
    collision_year,
    case
        when not (has_every_force and has_any_authority) then false
        when has_any_authority
            then missing_collisions <= {{ maximum_missing_share }} * national_collisions
    end as is_covered,
    has_fewer_forces,
    gap_collisions > {{ maximum_missing_share }} * national_collisions as has_fewer_authorities
from areas
