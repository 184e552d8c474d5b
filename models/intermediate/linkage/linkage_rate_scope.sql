{#- A source covers too little of a force area for a rate if it has under this share of it. #}
{%- set min_force_share = 0.67 %}
{#- The shares of casualties that may be in such forces, and that may be unable to link. #}
{%- set max_split_share, max_unlinkable_share = 0.2, 0.1 %}
{%- set min_records = 20 %}

with areas as (
    select * from {{ ref('linkage_area_coverage') }}
),

covered_forces as (
    select police_force_area from areas
    where has_police_data and police_force_area is not null
),

years as (
    select
        {%- for source in ['police', 'hospital'] %}
            sum(casualties) filter ({{ source }}_share < {{ min_force_share }})
            > {{ max_split_share }} * sum(casualties) as is_{{ source }}_split,
        {%- endfor %}
        calendar_year
    from areas
    where has_police_data and has_hospital_data
    group by calendar_year
),

-- A trust's catchment has no boundary, so other trusts admit an unknown share of any area.
providers as (
    select
        count(distinct provider_code) = 1 and count(provider_code) = count(*)
        and count(*) >= {{ min_records }} as has_one_provider
    from {{ ref('linkage_admissions') }}
),

serious_casualties as (
    select
        casualties.postcode,
        casualties.home_lsoa
    from {{ ref('linkage_casualties') }} as casualties
    where casualties.is_serious and {{ is_in_hospital_area('casualties') }}
),

-- An extract of the police area's own residents lacks the visitors who were hurt there, and holds
-- the residents who were hurt elsewhere.
casualty_homes as (
    select
        avg((
            coalesce(postcodes.police_force_area, lsoas.police_force_area)
            not in (from covered_forces)
        )::integer) as outside_share,
        count(coalesce(postcodes.police_force_area, lsoas.police_force_area)) as homes
    from serious_casualties as casualties
    left join {{ ref('stg_postcodes') }} as postcodes on casualties.postcode = postcodes.postcode
    left join {{ ref('linkage_lsoa_areas') }} as lsoas on casualties.home_lsoa = lsoas.lsoa
),

admission_homes as (
    select
        sum(if(has_police_data, 0, admissions)) / sum(admissions) as outside_area_share,
        sum(if(police_force_area not in (from covered_forces), admissions, 0)) / sum(admissions)
            as outside_share
    from areas
),

findings as (
    select
        (select bool_or(years.is_police_split) from years) as is_police_split,
        (select bool_or(years.is_hospital_split) from years) as is_hospital_split,
        admission_homes.outside_area_share < {{ max_unlinkable_share }} as has_few_visitors,
        providers.has_one_provider and vars.linkage_hospital_areas is null as has_one_provider,
        casualty_homes.homes >= {{ min_records }}
        and casualty_homes.outside_share - admission_homes.outside_share
        > {{ max_unlinkable_share }} as lacks_visitors
    from providers
    cross join casualty_homes
    cross join admission_homes
    cross join {{ ref('linkage_settings') }} as vars
)

select
    case
        when is_police_split or lacks_visitors then 'partial_police_area'
    end as admission_rate_null_reason,
    case
        when is_hospital_split or has_one_provider or lacks_visitors then 'partial_hospital_area'
        when is_police_split and has_few_visitors then 'partial_hospital_area'
    end as casualty_rate_null_reason
from findings
