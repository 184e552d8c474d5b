{%- set measures = ['mais', 'mais3_plus_range', 'length_of_stay', 'death'] %}

with cells as (
    select
        admissions.year,
        case details.is_injury_based
            when true then 'injury_based'
            when false then 'not_injury_based'
            else 'unknown'
        end as injury_based_reporting,
        details.police_severity,
        details.mais_group as mais,
        case
            when details.is_mais3_plus_low then 'low'
            when details.is_mais3_plus_high then 'high_only'
            when not details.is_mais3_plus_high then 'neither'
            else 'unknown'
        end as mais3_plus_range,
        admissions.length_of_stay,
        case details.has_died when true then 'died' when false then 'survived' else 'unknown' end
            as death,
        count(*) as admissions
    from {{ ref('admission_details') }} as details
    inner join {{ ref('linkage_admission_groups') }} as admissions using (admission_id)
    where details.is_in_rates and details.is_linked
    group by all
),

outcomes as (
    select * from cells
    unpivot (outcome for measure in ({{ measures | join(', ') }}))
),

counts as (
    {{ aggregate_by_dimension(
        'outcomes',
        ['all', 'year', 'injury_based_reporting'],
        'police_severity, measure, outcome, sum(admissions)::bigint as admissions'
    ) }}
),

categories as (
    select {{ group_columns() }}
    from counts
    group by dimension, category
)

select
    categories.*,
    counts.police_severity,
    counts.measure,
    counts.outcome,
    {{ category_label('counts.outcome') }} as outcome_label,
    dense_rank() over (
        partition by counts.measure
        order by
            counts.outcome in ('indeterminate', 'unknown'),
            counts.outcome not in ('no_injury_code', 'low'),
            try_cast(regexp_extract(counts.outcome, '^\d+') as integer),
            counts.outcome
    )::integer as outcome_order,
    counts.admissions,
    (sum(counts.admissions) over links)::bigint as linked,
    counts.admissions / linked as share,
    {{ is_part_year('categories.category') }} as is_part_year,
    {{ provenance_columns() }}
from counts
inner join categories using (dimension, category)
window links as (
    partition by counts.dimension, counts.category, counts.police_severity, counts.measure
)
