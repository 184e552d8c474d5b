{{ config(materialized='ephemeral') }}

with settings as (
    select
        unnest(['linkage_police_areas', 'linkage_hospital_areas']) as setting,
        unnest([linkage_police_areas, linkage_hospital_areas]) as area_list
    from {{ ref('linkage_settings') }}
),

declared as (
    select
        setting,
        trim(unnest(string_split(area_list, ','))) as area_name
    from settings
)

select distinct
    declared.setting,
    authorities.local_authority_code,
    coalesce(forces.police_force_area, authorities.police_force_area, {{ user_error(
        "format('The setting {} holds \"{}\". Use names or codes of police forces or local "
        ~ "authorities, countries or all, separated by commas.', declared.setting, declared.area_name)"
    ) }}) as police_force_area
from declared
left join {{ ref('police_forces') }} as forces
    on lower(declared.area_name) in (
        'all',
        lower(forces.police_force_name),
        forces.police_force::varchar,
        lower(forces.police_force_area),
        lower(forces.country)
    )
-- A name that a force and an authority share, such as Dorset, is the force's.
left join {{ ref('current_authorities') }} as authorities
    on lower(if(forces.police_force is null, declared.area_name, null)) in (
        lower(authorities.local_authority_name),
        lower(authorities.local_authority_code),
        lower(authorities.highway_authority_name),
        lower(authorities.highway_authority_code)
    )
