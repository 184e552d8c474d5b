select
    predictor,
    value::integer as value,  -- noqa: RF04
    round(exp(log_odds_ratio), 6) as odds_ratio,
    round(exp(log_odds_ratio - {{ z_95() }} * standard_error), 6) as lower,
    round(exp(log_odds_ratio + {{ z_95() }} * standard_error), 6) as upper,
    {{ work_result_flags() }}
from {{ ref('work_spline_effects') }}
order by predictor, value
