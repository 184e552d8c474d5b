{%- set outcomes = [
    'later_episode', 'cause_outside_cohort', 'not_emergency', 'unknown_episode_order',
    'no_admission_date', 'repeat_admission', 'also_in_hes', 'outside_police_dates',
    'outside_police_area', 'no_postcode_column', 'missing_age_or_sex', 'no_candidates',
    'below_threshold', 'low_confidence', 'linked'
] -%}

with outcomes as (
    select
        is_health_record,
        exclusion as outcome
    from {{ ref('linkage_episodes') }}
    where exclusion is not null
    union all
    select
        admissions.is_health_record,
        outcomes.outcome
    from {{ ref('linkage_outcomes') }} as outcomes
    inner join {{ ref('linkage_admissions') }} as admissions using (admission_row)
)

select
    if(is_health_record, 'health_records', 'hes_episodes') as kind,
    list_position({{ outcomes }}, outcome)::integer as step,
    outcome,
    count(*) as records
from outcomes
group by all
