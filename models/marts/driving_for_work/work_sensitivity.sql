select
    measure,
    severity,
    area_type,
    area,
    area_code,
    collision_year,
    period,
    round(records, 8) as records,
    round(minimum, 8) as minimum,
    round(odds_halved, 8) as odds_halved,
    round(odds_two_thirds, 8) as odds_two_thirds,
    round(estimate, 8) as estimate,
    round(odds_one_and_a_half, 8) as odds_one_and_a_half,
    round(odds_doubled, 8) as odds_doubled,
    round(maximum, 8) as maximum,
    round(force_neutral, 8) as force_neutral,
    is_provisional,
    {{ work_result_flags() }}
from {{ ref('work_named_estimates') }}
where breakdown = 'all'
