with admissions as (
    select
        format('{:,} of {:,}', count(postcode), count(*)) as admissions_with_a_postcode,
        format('{:,} of {:,}', count(latitude), count(postcode))
            as admission_postcodes_with_coordinates
    from {{ ref('linkage_admissions') }}
),

casualties as (
    select format('{:,} of {:,}', count(postcode), count(*)) as casualties_with_a_postcode
    from {{ ref('linkage_casualties') }}
),

files as (
    select
        case
            when count(*) > 0
                then 'not shared by every file, so the 14-day rule also uses sex, age and home'
        end as person_identifiers
    from {{ ref('linkage_unjoined_files') }}
),

force_coverage as (
    select
        police_force_area,
        bool_or(has_police_data) as has_police_data,
        bool_or(has_hospital_data) as has_hospital_data
    from {{ ref('linkage_area_coverage') }}
    group by police_force_area, calendar_year
),

-- Of a force that a source covers in part, the authorities that it covers.
authorities as (
    select
        string_agg(distinct listed.local_authority_name, ', ' order by listed.local_authority_name)
        filter (coverage.has_police_data and coverage.police_share < 0.95)
            as authorities_with_police_data,
        string_agg(distinct listed.local_authority_name, ', ' order by listed.local_authority_name)
        filter (coverage.has_hospital_data and coverage.hospital_share < 0.95)
            as authorities_with_hospital_data
    from {{ ref('linkage_area_coverage') }} as coverage
    inner join {{ ref('current_authorities') }} as listed
        using (local_authority_code, police_force_area)
),

areas as (
    select
        string_agg(distinct forces.police_force_name, ', ' order by forces.police_force_name)
        filter (not coverage.has_police_data) as areas_without_police_data,
        string_agg(distinct forces.police_force_name, ', ' order by forces.police_force_name)
        filter (not coverage.has_hospital_data) as areas_without_hospital_data
    from force_coverage as coverage
    inner join {{ ref('police_forces') }} as forces using (police_force_area)
),

notes as (
    select
        status.message as published_linkage,
        admissions.*,
        casualties.*,
        files.*,
        areas.*,
        authorities.*
    from {{ ref('linkage_status') }} as status
    cross join admissions
    cross join casualties
    cross join files
    cross join areas
    cross join authorities
)

select
    item,
    value
from notes
unpivot (value for item in (columns(*)))
