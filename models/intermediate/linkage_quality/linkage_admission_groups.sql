{{ config(materialized='uncompressed_table', meta={'uncompressed_columns': ['admission_id']}) }}

with admissions as (
    select
        admissions.*,
        {{ is_in_police_area('admissions') }} as is_in_police_area
    from {{ ref('linkage_admissions') }} as admissions
    cross join {{ ref('selected_method') }} as selected
    where
        admissions.is_in_police_dates
        and (admissions.has_postcode_column or selected.linkage_method = 'learned')
),

stays as (
    select {{ are_stays_known('length_of_stay_days') }} as are_known
    from {{ ref('linkage_admissions') }}
    where is_in_police_dates
),

areas as (
    {{ select_police_force_areas() }}
)

select
    admissions.admission_row,
    admissions.admission_id,
    admissions.traffic_status,
    admissions.is_in_police_area,
    -- A link across the border is kept.
    admissions.traffic_status = 'traffic'
    and (admissions.is_in_police_area or links.is_linked is true) as is_in_rates,
    year(admissions.admission_date)::integer as year,
    coalesce(admissions.road_user, 'unknown') as road_user,
    coalesce(admissions.counterpart, 'unknown') as counterpart,
    case
        when coalesce(admissions.road_user, '') != 'pedal_cyclist' then 'not_a_cyclist'
        when admissions.counterpart in ('motor_vehicle', 'none') then admissions.counterpart
        else 'other_or_unknown'
    end as cyclist_counterpart,
    -- An unlinked admission has no collision, so every admission takes the area of its home.
    if(admissions.is_in_police_area, coalesce(areas.police_force_name, 'unknown'), 'other_areas')
        as police_force_area,
    {{ age_band('admissions.age') }} as age,
    {{ sex_label('admissions.sex') }} as sex,
    -- Unknown stays are the longer ones, so the rest would give a false distribution.
    if(
        stays.are_known,
        {{ bin_label('admissions.length_of_stay_days', [0, 1, 2, 4, 7, 14, 28]) }},
        'unknown'
    ) as length_of_stay,
    {{ bin_label('admissions.injury_count', [0, 1, 2, 3, 5, 10]) }} as injury_count,
    coalesce(admissions.imd_decile::varchar, 'unknown') as imd_decile,
    admissions.age as age_years,
    admissions.length_of_stay_days,
    admissions.injury_count as injury_diagnoses,
    case when links.is_accepted then links.casualty_row end as casualty_row,
    links.score,
    links.margin,
    links.match_probability,
    coalesce(links.is_accepted, false) as is_accepted,
    coalesce(links.is_linked, false) as is_linked,
    links.band_order
from admissions
cross join stays
left join {{ ref('selected_links') }} as links using (admission_row)
left join areas on admissions.police_force_area = areas.police_force_area
