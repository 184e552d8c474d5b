{{ config(materialized='view') }}

select
    admissions.admission_row,
    case
        when not admissions.is_in_police_dates then 'outside_police_dates'
        when links.is_linked then 'linked'
        when not {{ is_in_police_area('admissions') }} then 'outside_police_area'
        when not admissions.has_postcode_column then 'no_postcode_column'
        when admissions.age is null or admissions.sex is null then 'missing_age_or_sex'
        when links.score is null then 'no_candidates'
        when not links.is_accepted then 'below_threshold'
        when not links.is_linked then 'low_confidence'
    end as outcome
from {{ strip_database_name(ref('linkage_admissions')) }} as admissions
left join {{ strip_database_name(ref('linkage_scored_links')) }} as links using (admission_row)
