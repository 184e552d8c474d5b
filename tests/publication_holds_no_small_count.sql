{%- set limits = ['lower', 'upper'] %}
{#- These columns must be null in a suppressed row. #}
{%- set counts = {
    'publication_linkage_rates': ['admissions', 'linked'],
    'publication_linkage_bands': ['admissions'],
    'publication_linkage_scores': ['admissions'],
    'publication_false_links': ['accepted_links', 'estimated_false_links'] + limits,
    'publication_missed_links': ['estimated_true_pairs', 'estimated_missed_links'] + limits,
    'publication_clinical_severity': ['admissions', 'linked', 'low', 'high'],
    'publication_unrecorded_admissions': ['estimate', 'low', 'high'] + limits,
    'publication_admission_rates': ['casualties', 'estimate'] + limits,
    'publication_severity_outcomes': ['admissions', 'low', 'high'],
    'publication_work_admissions': [
        'estimate', 'linked_estimate', 'linked_lower', 'linked_upper'
    ] + limits,
    'publication_linkage_sensitivity': ['admissions'],
    'publication_reference_comparison': ['admissions'],
    'publication_clerical_review': ['reviewed_pairs'],
} %}
{#- These are protected on their own, and stay when their row's other figures are suppressed. #}
{%- set denominators = {
    'publication_unrecorded_admissions': 'admissions',
    'publication_severity_outcomes': 'linked',
    'publication_linkage_sensitivity': 'denominator',
} %}

with published as (
    {%- for model, columns in counts.items() %}
        select
            '{{ model }}' as model_name,
            unnest([{{ columns | join(', ') }}]) as published_count,
            is_suppressed
        from {{ ref(model) }}
        union all
    {%- endfor %}
    {%- for model, column in denominators.items() %}
        select
            '{{ model }}' as model_name,
            {{ column }} as published_count,
            false as is_suppressed
        from {{ ref(model) }}
        union all
    {%- endfor %}
    select
        'publication_record_flow' as model_name,
        records as published_count,
        is_suppressed
    from {{ ref('publication_record_flow') }}
    where kind not in ('collisions', 'vehicles', 'casualties')
),

-- Rounding can take a count that was safe below the threshold: 12 is published as 10.
rules as (
    select
        disclosure_round_to as base,
        floor(disclosure_suppress_below / base + 0.5) * base as lowest_published_count,
        disclosure_suppress_below as threshold
    from {{ ref('disclosure_settings') }}
),

-- The exact counts behind each published rate, which rounding would otherwise conceal.
exact_rates as (
    select unnest([rates.admissions, rates.linked, rates.admissions - rates.linked]) as exact_count
    from {{ ref('publication_linkage_rates') }} as published_rates
    inner join {{ ref('linkage_rates') }} as rates using (dimension, category_order)
    where not published_rates.is_suppressed
)

select published.model_name
from published
cross join rules
where
    published.published_count is not null
    and (
        published.is_suppressed
        or published.published_count % rules.base != 0
        or published.published_count between 1
        and least(rules.threshold, rules.lowest_published_count) - 1
    )
union all
select 'publication_linkage_rates' as model_name
from exact_rates
cross join rules
where exact_rates.exact_count between 1 and rules.threshold - 1
