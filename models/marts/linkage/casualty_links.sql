-- Of two admissions that choose one casualty, the more confident and then the earlier is shown.
with links as (
    select
        casualty_row,
        admission_row,
        band_order,
        is_linked,
        score,
        count(*) over (partition by casualty_row) as accepted_admissions
    from {{ ref('linkage_scored_links') }}
    where is_accepted
    qualify row_number() over (
        partition by casualty_row order by band_order desc, score desc, admission_row asc
    ) = 1
),

method as (
    select bool_or(is_comparable) as has_run from {{ ref('linkage_admissions') }}
)

select
    casualties.collision_index,
    casualties.vehicle_reference,
    casualties.casualty_reference,
    casualties.collision_year,
    casualties.police_force,
    casualties.casualty_severity,
    casualties.road_user,
    coalesce(links.is_linked, false) as is_linked,
    case
        when links.is_linked then 'linked'
        when not {{ is_in_hospital_area('casualties') }} then 'outside_hospital_area'
        when links.casualty_row is not null then 'low_confidence'
        when not method.has_run then 'method_not_run'
        when months.has_hospital_data is not true then 'outside_hospital_dates'
        when casualties.block_key is null then 'missing_age_or_sex'
        else 'no_admission_found'
    end as outcome,
    admissions.admission_id,
    bands.confidence_band,
    links.score,
    coalesce(links.accepted_admissions, 0)::integer as accepted_admissions,
    {{ is_simulated('linkage') }} as is_simulated
from {{ ref('linkage_casualties') }} as casualties
cross join method
left join links using (casualty_row)
left join {{ ref('linkage_admissions') }} as admissions using (admission_row)
left join {{ ref('linkage_bands') }} as bands using (band_order)
left join {{ ref('linkage_months') }} as months
    on date_trunc('month', casualties.collision_date) = months.month_start
