with admissions as (
    select * from {{ ref('linkage_admission_groups') }}
    where is_in_rates
)

{{ aggregate_by_dimension(
    'admissions',
    ['all'] + get_admission_characteristics(),
    'year as admission_year, band_order, is_linked, count(*) as admissions'
) }}
