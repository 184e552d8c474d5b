{{ config(materialized='ephemeral') }}
{%- set dimensions = [
    'year', 'road_user', 'counterpart', 'cyclist_counterpart', 'age', 'sex', 'imd_decile',
    'police_force_area',
] %}
{%- set flags = 'is_in_police_area, is_mais3_plus, is_mais3_plus_low, is_mais3_plus_high' %}

with pairs as (
    select
        matches.admission_row,
        {{ match_terms('matches') }}
    from {{ ref('linkage_expected_matches') }} as matches
),

admission_matches as (
    select
        admission_row,
        {{ sum_match_terms() }}
    from pairs
    group by admission_row
),

admissions as (
    select
        {{ dimensions | join(', ') }},
        {{ flags }},
        admissions.is_linked,
        admission_matches.* exclude (admission_row)  -- noqa: RF02
    from {{ ref('linkage_admission_groups') }} as admissions
    inner join {{ ref('clinical_severities') }} using (admission_row)
    left join admission_matches using (admission_row)
    where admissions.traffic_status = 'traffic'
)

{{ aggregate_by_dimension(
    'admissions',
    ['all'] + dimensions,
    flags ~ ', count(*) as admissions, count(*) filter (is_linked) as linked, ' ~ sum_match_terms()
) }}
