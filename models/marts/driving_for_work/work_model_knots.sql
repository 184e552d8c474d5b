select
    predictor,
    part as kind,
    nullif(level, 0) as knot_number,
    value,
    {{ is_simulated('stats19') }} as is_simulated
from {{ ref('work_model_terms') }}
where part in ('knot', 'median')
order by all
