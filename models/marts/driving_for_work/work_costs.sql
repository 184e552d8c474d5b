{% set scenarios = ['records', 'estimate', 'force_neutral', 'minimum', 'maximum'] %}

with prevention_values as (
    select
        *,
        {{ work_severity_name('collision_severity') }} as severity
    from {{ ref('dft_prevention_values') }}
    where version = {{ quote_literal(var('work_cost_version')) }}
),

variances as (
    select * from {{ ref('work_variances') }}
),

-- A year after the last published one takes that year's values.
valued as (
    select
        estimates.*,  -- noqa: AM04
        prevention_values.collision_severity as severity_part,
        prevention_values.price_year,
        prevention_values.pounds_per_collision as pounds,
        coalesce(variances.bernoulli_variance, 0) as bernoulli_variance,
        coalesce(variances.model_variance, 0) as model_variance
    from {{ ref('work_named_estimates') }} as estimates
    left join variances using (measure, breakdown, severity, area_id, collision_year)
    asof inner join prevention_values using (severity, collision_year)
    where estimates.measure = 'collisions' and estimates.collision_year is not null
),

-- Severities share the model's error, which is taken to be perfectly correlated between them.
costs as (
    select
        valued.area_type,
        valued.area,
        valued.area_code,
        valued.collision_year,
        severities.severity,
        valued.price_year,
        valued.has_recording_bias,
        valued.has_part_year,
        valued.is_provisional,
        {% for scenario in scenarios %}
            {{ ordered_sum('valued.pounds * valued.' ~ scenario) }} as {{ scenario }},
        {% endfor %}
        sqrt(
            {{ ordered_sum('valued.pounds ^ 2 * valued.bernoulli_variance') }}
            + pow({{ ordered_sum('valued.pounds * sqrt(valued.model_variance)') }}, 2)
        ) as standard_error
    from valued
    inner join {{ ref('work_severities') }} as severities using (severity_part)
    where severities.severity != 'ksi_adjusted'
    group by all
)

select
    area_type,
    area,
    area_code,
    collision_year,
    severity,
    round(estimate) as estimate,
    round({{ work_interval_limit('lower') }}) as lower,
    round({{ work_interval_limit('upper') }}) as upper,
    round(records) as all_collisions_cost,
    price_year,
    has_recording_bias,
    has_part_year,
    is_provisional,
    {{ work_result_flags() }}
from costs
