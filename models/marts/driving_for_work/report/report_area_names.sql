with forces as (
    select
        'police_force' as area_type,
        police_force::varchar as area_key,
        police_force_name as current_name,
        unnest([police_force_name, police_force::varchar, police_force_area]) as spelling,
        false as is_abolished
    from {{ strip_database_name(ref('police_forces')) }}
),

current_authorities as (
    select
        'local_authority' as area_type,
        local_authority_code as area_key,
        local_authority_name as current_name
    from {{ strip_database_name(ref('current_authorities')) }}
    union
    select
        'highway_authority' as area_type,
        highway_authority_code as area_key,
        highway_authority_name as current_name
    from {{ strip_database_name(ref('current_authorities')) }}
),

authorities as (
    select
        current_authorities.*,
        unnest([
            current_authorities.current_name, recorded.local_authority_name,
            recorded.local_authority_code
        ]) as spelling,
        recorded.local_authority_name != current_authorities.current_name
        and recorded.local_authority_code != recorded.current_code as is_abolished
    from current_authorities
    inner join {{ strip_database_name(ref('local_authorities')) }} as recorded
        on current_authorities.area_key = recorded.current_code
    -- The older files' district numbers would clash with the forces' codes.
    where not regexp_full_match(recorded.local_authority_code, '[0-9]+')
),

spellings as (
    select * from forces
    union all
    select * from authorities
)

select
    area_type,
    spellings.current_name,
    spellings.spelling,
    bool_and(spellings.is_abolished) as is_abolished,
    areas.area
from spellings
left join {{ strip_database_name(ref('work_unit_areas')) }} as areas using (area_type, area_key)
group by all
