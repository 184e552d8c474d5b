{% set similar_count = 5 %}

with rates as (
    select * from {{ ref('work_pooled_rates') }}
),

authorities as (
    select
        rates.area_type,
        published.*  -- noqa: AM04
    from rates
    inner join {{ ref('area_statistics') }} as published using (area_code)
    where rates.area_type in ('local_authority', 'highway_authority')
),

arcs as (
    select
        area_type,
        area_code,
        unnest(arcs) as arc
    from authorities
),

-- Each characteristic is a z-score among the authorities of one type, in its latest year.
characteristics as (
    select
        area_type,
        area_code,
        statistic,
        if(starts_with(statistic, 'residents'), ln(greatest(value, 1)), value) as scaled,
        (scaled - avg(scaled) over peers) / nullif(stddev_pop(scaled) over peers, 0) as z_score
    from authorities
    where
        (starts_with(statistic, 'residents') or starts_with(statistic, 'percent_aged'))
        and year = (select max(list_max(rates.collision_years)) from rates)
    window peers as (partition by area_type, statistic)
),

distances as (
    select
        area_type,
        subjects.area_code,
        comparators.area_code as comparator_code,
        round(sum(pow(subjects.z_score - comparators.z_score, 2)), 9) as squared_distance
    from characteristics as subjects
    inner join characteristics as comparators using (area_type, statistic)
    where subjects.area_code != comparators.area_code
    group by all
    having count(subjects.z_score) = 4
),

pairs as (
    select distinct
        area_type,
        subjects.area_code,
        'neighbouring' as comparison,
        area_type as comparator_type,
        comparators.area_code as comparator_code
    from arcs as subjects
    inner join arcs as comparators using (area_type, arc)
    where subjects.area_code != comparators.area_code
    union all
    select
        area_type,
        area_code,
        'similar' as comparison,
        area_type as comparator_type,
        comparator_code
    from distances
    qualify
        row_number() over (
            partition by area_type, area_code order by squared_distance, comparator_code
        ) <= {{ similar_count }}
    union all
    select
        rates.area_type,
        rates.area_code,
        'national' as comparison,
        totals.area_type as comparator_type,
        totals.area_code as comparator_code
    from rates
    inner join rates as totals on totals.area_type = 'total' and rates.area_type != 'total'
)

select
    subjects.area_type,
    subjects.area,
    subjects.area_code,
    pairs.comparison,
    comparators.area as comparator,
    pairs.comparator_code,
    subjects.severity,
    subjects.collision_years,
    subjects.rate,
    comparators.rate as comparator_rate,
    subjects.has_recording_bias or comparators.has_recording_bias as has_recording_bias,
    -- Forces differ in how they record serious injuries, which only adjusted figures allow for.
    if(subjects.severity = 'ksi', 'not_comparable', {{ classify_difference(
        'subjects.rate - comparators.rate',
        'subjects.force_neutral - comparators.force_neutral',
        rate_difference_variance(
            'subjects.estimate', 'subjects.exposure', 'subjects.estimation_error',
            'comparators.estimate', 'comparators.exposure', 'comparators.estimation_error'
        )
    ) }}) as outcome,
    {{ work_result_flags() }}
from pairs
inner join rates as subjects using (area_type, area_code)
inner join rates as comparators
    on
        pairs.comparator_type = comparators.area_type
        and pairs.comparator_code = comparators.area_code
