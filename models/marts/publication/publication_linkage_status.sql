with admissions as (
    select
        coalesce(bool_or(not {{ is_in_police_area('admissions') }}), false)
            as has_admissions_outside_police_area,
        count(admissions.police_force_area) * 2 >= count(*) as are_home_areas_known
    from {{ ref('linkage_admissions') }} as admissions
    where admissions.is_in_police_dates
),

stays as (
    select {{ are_stays_known('length_of_stay_days') }} as are_stays_known
    from {{ ref('admission_links') }}
    where outcome != 'outside_police_dates'
),

years as (
    select
        min(year(month_start))::integer as first_year,
        max(year(month_start))::integer as last_year
    from {{ ref('linkage_months') }}
    where has_police_data and has_hospital_data
),

details as (
    select
        any_value(clinical_map_version) as clinical_map_version,
        coalesce(bool_or(is_linked and not is_in_rates), false) as has_non_traffic_links
    from {{ ref('admission_details') }}
)

select
    selected.linkage_method,
    selected.published_status,
    selected.learned_status,
    admissions.*,
    stays.are_stays_known,
    {{ get_border_flow('visitor_share') }} > 0 as has_adjusted_rates,
    scope.admission_rate_null_reason,
    scope.casualty_rate_null_reason,
    years.*,
    details.*,
    (
        select arg_min(bands.confidence_band, bands.band_order)
        from {{ ref('linkage_bands') }} as bands
        where bands.band_order >= selected.lowest_linked_band_order
    ) as lowest_linked_band,
    (select count(*) > 0 from {{ ref('linkage_alerts') }}) as has_alerts,
    selected.is_simulated
from {{ ref('selected_method') }} as selected
cross join admissions
cross join stays
cross join {{ ref('linkage_rate_scope') }} as scope
cross join years
cross join details
