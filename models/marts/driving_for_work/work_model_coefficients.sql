with coefficients as (
    select * from {{ ref('work_model_terms') }}
    where part = 'coefficient'
),

levels as (
    select * from {{ ref('work_model_levels') }}
),

reference_levels as (
    select
        predictor,
        label
    from levels
    where treatment = 'reference'
),

-- A spline's terms mean little alone: work_model_curves puts them together.
terms as (
    select
        coefficients.*,
        levels.label,
        if(levels.treatment = 'fitted', coefficients.value, null) as log_odds_ratio
    from coefficients
    left join levels using (predictor, level)
)

select
    terms.predictor,
    terms.level,
    coalesce(terms.label, if(terms.level = 0, 'Intercept', 'Spline term ' || terms.level))
        as label,  -- noqa: RF04
    reference_levels.label as reference_label,
    terms.value as coefficient,
    round(nullif(terms.standard_error, 0), 9) as standard_error,
    round(exp(terms.log_odds_ratio), 6) as odds_ratio,
    round(exp(terms.log_odds_ratio - {{ z_95() }} * terms.standard_error), 6) as lower,
    round(exp(terms.log_odds_ratio + {{ z_95() }} * terms.standard_error), 6) as upper,
    {{ work_result_flags() }}
from terms
left join reference_levels using (predictor)
order by terms.position
