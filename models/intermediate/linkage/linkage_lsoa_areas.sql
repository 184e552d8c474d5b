{{ config(materialized='ephemeral') }}

with postcode_areas as (
    select distinct
        lsoa11,
        lsoa21,
        police_force_area,
        local_authority
    from {{ ref('stg_postcodes') }}
),

lsoas as (
    select
        unnest([postcode_areas.lsoa11, postcode_areas.lsoa21]) as lsoa,
        postcode_areas.police_force_area,
        authorities.current_code as local_authority_code,
        1 as priority
    from postcode_areas
    left join {{ ref('local_authorities') }} as authorities
        on postcode_areas.local_authority = authorities.local_authority_code
    union all
    select
        {{ unnest_lsoa_range() }} as lsoa,
        authorities.police_force_area,
        authorities.local_authority_code,
        2 as priority
    from {{ ref('lsoa_authorities') }}
    inner join {{ ref('current_authorities') }} as authorities using (local_authority_code)
)

select
    lsoa,
    arg_min(police_force_area, (priority, police_force_area)) as police_force_area,
    arg_min(local_authority_code, (priority, local_authority_code)) as local_authority_code
from lsoas
group by lsoa
