{%- set measures = {
    'work': ('in_collision', '1'),
    'work_vehicle': ('in_vehicle', '1'),
    'weighted_work': ('in_collision', 'weight'),
} %}
{%- set units = {'admissions': '1', 'bed_days': 'bed_days'} %}

-- Weights add up to too little where a group has few links, as cyclists with no counterpart do.
-- They are post-stratified to the admissions of each such group, and then to the total.
with post_stratified as (
    select
        admissions.year,
        admissions.road_user,
        admissions.length_of_stay_days as bed_days,
        weights.collision_index,
        weights.vehicle_reference,
        weights.casualty_reference,
        weights.weight * count(*) over strata / sum(weights.weight) over strata as weight,
        count(*) over () as admission_count
    from {{ ref('linkage_admission_groups') }} as admissions
    left join {{ ref('linkage_inverse_weights') }} as weights using (admission_id)
    where admissions.is_in_rates
    window strata as (partition by admissions.cyclist_counterpart)
    qualify weights.weight is not null
),

-- The total is of admissions from the area's collisions, which is not that of its residents.
total as (
    select
        {{ exact_sum('weight') }} as weight,
        count(*) / any_value(admission_count) as linked_share,
        count(*) / {{ adjust_for_border_flows('linked_share') }} as admissions
    from post_stratified
),

admissions as (
    select
        links.collision_index,
        links.year,
        links.road_user,
        links.bed_days,
        links.weight * total.admissions / total.weight as weight,
        casualties.collision_work_probability as in_collision,
        casualties.vehicle_work_probability as in_vehicle
    from post_stratified as links
    cross join total
    left join {{ ref('work_casualties') }} as casualties
        using (collision_index, vehicle_reference, casualty_reference)
),

-- A collision was or was not for work, so the Bernoulli variances of its admissions are correlated.
clustered as (
    select
        *,
        count(*) over collision as collision_admissions,
        sum(bed_days) over collision as collision_bed_days,
        sum(weight::decimal(18, 6)) over collision as weighted_collision_admissions,
        sum((bed_days * weight)::decimal(18, 6)) over collision as weighted_collision_bed_days
    from admissions
    window collision as (partition by collision_index)
),

sums as (
    {% set aggregates -%}
        count(*) as linked_admissions,
        count(*) - count(in_collision) as without_work_estimate,
        count(*) - count(bed_days) as without_length_of_stay,
        {{ are_stays_known('bed_days') }} as are_stays_known,
        if(are_stays_known, sum(bed_days)::bigint, null) as linked_bed_days,
        {%- for unit, amount in units.items() %}
            {%- for prefix, (probability, weight) in measures.items() %}
                {{ exact_sum([probability, amount, weight] | join(' * ')) }} as {{ prefix }}_{{ unit }},
                {{ exact_wide_sum(
                    [probability, '(1 - ' ~ probability ~ ')', amount, weight] | join(' * ')
                    ~ ' * ' ~ ('weighted_' if weight != '1') ~ 'collision_' ~ unit
                ) }} as {{ prefix }}_{{ unit }}_variance,
            {%- endfor %}
            {%- for power in [0, 1, 2] %}
                {{ exact_wide_sum(
                    'greatest(weight * (weight - 1), 0) * pow(in_collision * ' ~ amount ~ ', ' ~ power ~ ')'
                ) }} as {{ unit }}_moment_{{ power }}{{ ',' if not loop.last }}
            {%- endfor %}{{ ',' if not loop.last }}
        {%- endfor %}
    {%- endset %}
    {{ aggregate_by_dimension('clustered', ['all', 'year', 'road_user'], aggregates) }}
),

-- The error of the work model is shared by all records. The closest published total gives its size.
model_errors as (
    select
        coalesce(collision_year::varchar, 'all') as period,
        standard_error / nullif(estimate, 0) as relative_error
    from {{ ref('work_estimates') }}
    where
        area_type = 'total'
        and measure = 'casualties_by_collision'
        and severity = 'ksi'
        and breakdown = 'all'
),

margins as (
    select
        sums.*,
        {%- for unit in units %}
            {%- for prefix in measures %}
                {{ work_admissions_margin(prefix, unit) }} as {{ prefix }}_{{ unit }}_margin,
            {%- endfor %}
        {%- endfor %}
        rate_scope.admission_rate_null_reason as null_reason
    from sums
    cross join {{ ref('linkage_rate_scope') }} as rate_scope
    left join model_errors
        on if(sums.dimension = 'year', sums.category, 'all') = model_errors.period
)

select
    {{ group_columns() }},
    linked_admissions,
    without_work_estimate,
    without_length_of_stay,
    linked_bed_days,
    {%- for prefix in measures %}
        {%- for unit in units %}
            {%- set name = prefix ~ '_' ~ unit %}
            {%- set is_given = ('are_stays_known' if unit == 'bed_days' else 'true')
                ~ (' and null_reason is null' if prefix == 'weighted_work' else '') %}
            {%- set ceiling = "'infinity'" if prefix == 'weighted_work' else 'linked_' ~ unit %}
            {%- for suffix, value in {
                '': name,
                '_lower': name ~ ' - least(' ~ name ~ '_margin, ' ~ name ~ ')',
                '_upper': name ~ ' + least(' ~ name ~ '_margin, ' ~ ceiling ~ '::double - ' ~ name ~ ')',
            }.items() %}
                if({{ is_given }}, round({{ value }}, 1), null) as {{ name }}{{ suffix }},
            {%- endfor %}
        {%- endfor %}
    {%- endfor %}
    case when not are_stays_known then 'unknown_stays' end as bed_days_null_reason,
    null_reason,
    {{ is_part_year('category') }} as is_part_year,
    {{ provenance_columns() }}
from margins
