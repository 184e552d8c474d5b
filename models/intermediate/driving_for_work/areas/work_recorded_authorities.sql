with recorded_codes as (
    select distinct
        local_authority_ons_district,
        local_authority_district,
        local_authority_highway
    from {{ ref('stg_collisions') }}
),

spellings as (
    select * from {{ ref('work_authority_spellings') }}
)

select
    {{ recorded_authority_key() }} as recorded_authority_key,
    coalesce(recorded_codes.local_authority_ons_district, recorded_codes.local_authority_district)
        as recorded_code,
    coalesce(ons_districts.local_authority_code, districts.local_authority_code) as district_code,
    highways.local_authority_code as unitary_code,
    highways.highway_authority_code as highway_code
from recorded_codes
left join spellings as ons_districts
    on recorded_codes.local_authority_ons_district = ons_districts.spelling
left join spellings as districts on recorded_codes.local_authority_district = districts.spelling
left join spellings as highways
    on recorded_codes.local_authority_highway = highways.spelling and highways.is_unambiguous
