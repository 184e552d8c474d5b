with pairs as (
    select
        admissions.year,
        admissions.road_user,
        admissions.traffic_status,
        admissions.age,
        admissions.sex,
        {{ police_severity_label('casualties.casualty_severity') }} as police_severity,
        if(casualties.has_postcode, 'available', 'missing') as police_postcode,
        {{ match_terms('matches') }}
    from {{ ref('linkage_expected_matches') }} as matches
    inner join {{ ref('linkage_admission_groups') }} as admissions using (admission_row)
    inner join {{ ref('linkage_casualties') }} as casualties
        on matches.casualty_row = casualties.casualty_row
),

sums as (
    {{ aggregate_by_dimension(
        'pairs',
        [
            'all', 'year', 'road_user', 'traffic_status', 'age', 'sex', 'police_severity',
            'police_postcode',
        ],
        sum_match_terms()
    ) }}
),

estimates as (
    select
        *,
        missed_candidates + unblocked_matches as estimate,
        {{ squared_match_allowance() }} as squared_allowance
    from sums
)

select
    {{ group_columns() }},
    round(estimate, 1) as estimated_missed_links,
    round({{ count_limit('estimate', 'missed_variance', 'squared_allowance', '-') }}, 1) as lower,
    round({{ count_limit('estimate', 'missed_variance', 'squared_allowance', '+') }}, 1) as upper,
    round(matches, 1) as estimated_true_pairs,
    round(1 - estimate / matches, 4) as estimated_recall,
    {{ is_part_year('category') }} as is_part_year,
    {{ provenance_columns() }}
from estimates
