{% set pooled_year_count = 3 %}

with resident_rates as (
    select * from {{ ref('work_rates') }}
    where
        denominator = 'million_residents' and severity in ('ksi', 'ksi_adjusted')
        and not is_provisional
),

-- Adjusted severity is used if the latest year has it, and then only the years that have it.
latest as (
    select arg_max(severity, (collision_year, severity)) as severity from resident_rates
),

rates as (
    select resident_rates.* from resident_rates
    semi join latest using (severity)
    qualify
        dense_rank() over (order by resident_rates.collision_year desc) <= {{ pooled_year_count }}
),

pooled as (
    select
        area_type,
        area,
        area_code,
        severity,
        list(collision_year order by collision_year) as collision_years,
        sum(estimate order by collision_year) as estimate,
        sum(exposure order by collision_year) as exposure,
        sum(force_neutral * exposure order by collision_year) as neutral_estimate,
        -- The years share one model, so their errors are added as if perfectly correlated.
        sum(standard_error * exposure order by collision_year) as estimation_error,
        bool_or(has_recording_bias) as has_recording_bias
    from rates
    group by area_type, area, area_code, severity
    having count(*) = (select count(distinct every_area.collision_year) from rates as every_area)
),

variances as (
    select
        *,
        {{ ksi_count_variance('estimate', 'estimation_error') }} as count_variance,
        if(has_recording_bias, least(estimate, neutral_estimate), estimate) as low_estimate,
        if(has_recording_bias, greatest(estimate, neutral_estimate), estimate) as high_estimate
    from pooled
)

select
    area_type,
    area,
    area_code,
    severity,
    collision_years,
    round(estimate, 8) as estimate,
    round(estimation_error, 8) as estimation_error,
    round(exposure, 9) as exposure,
    round(estimate / exposure, 8) as rate,
    round({{ count_limit('low_estimate', 'count_variance', 0, '-') }} / exposure, 8) as lower,
    round({{ count_limit('high_estimate', 'count_variance', 0, '+') }} / exposure, 8) as upper,
    round(neutral_estimate / exposure, 8) as force_neutral,
    has_recording_bias,
    {{ work_result_flags() }}
from variances
