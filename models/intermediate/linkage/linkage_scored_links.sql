{%- set graded_values = {
    'age': 'abs(pairs.age_difference)',
    'date': 'abs(pairs.days_to_admission)',
    'postcode': 'pairs.postcode_edits',
    'distance': 'pairs.scored_miles',
} %}

with weights as not materialized (
    select * from {{ ref('linkage_level_weights') }}
),

pairs as (
    select
        *,
        case
            when {{ var('linkage_distance_with_postcode') }} or not has_police_postcode
                then distance_miles
        end as scored_miles
    from {{ ref('linkage_comparisons') }}
),

weighted as (
    select
        pairs.admission_row,
        pairs.casualty_row,
        pairs.has_police_postcode,
        pairs.runner_up_row,
        pairs.runner_up_score,
        {%- for comparison in get_comparisons() %}
            {{ comparison }}_levels.weight as {{ comparison }}_score,
        {%- endfor %}
        thresholds.weight as threshold
    from
        pairs
    {%- for comparison, value in graded_values.items() %}
        left join weights as {{ comparison }}_levels
            on
                {{ comparison }}_levels.part = '{{ comparison }}'
                and {{ is_in_level(value, comparison ~ '_levels') }}
    {%- endfor %}
    {%- for comparison in ['class', 'type', 'severity', 'other_vehicle'] %}
        left join weights as {{ comparison }}_levels
            on
                {{ comparison }}_levels.part = '{{ comparison }}'
                and {{ comparison }}_levels.level
                = {{ agreement_level('pairs.' ~ comparison ~ '_agrees') }}
    {%- endfor %}
    left join weights as thresholds
        on thresholds.level = if(pairs.has_police_postcode, 'with_postcode', 'without_postcode')
),

scored as (
    select
        * exclude (threshold),
        (
            age_score + date_score + class_score + type_score + severity_score
            + other_vehicle_score + postcode_score + distance_score
        )::decimal(9, 2) as score,
        (score - runner_up_score)::decimal(9, 2) as margin,
        greatest(postcode_score, distance_score) > 0 as has_location_evidence,
        score > threshold as is_accepted
    from weighted
),

banded as (
    select
        *,
        case when is_accepted then {{ band_order('scored') }} end as band_order
    from scored
)

select
    *,
    coalesce(band_order >= {{ lowest_linked_band_order() }}, false) as is_linked
from banded
