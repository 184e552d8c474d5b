with variances as (
    select
        * exclude (collision_year),
        coalesce(collision_year, 0) as year_key
    from {{ ref('work_variances') }}
),

-- An estimate that is certain has no row of variances.
sums as (
    select
        estimates.*,  -- noqa: AM04
        coalesce(sqrt(variances.bernoulli_variance + variances.model_variance), 0)
            as standard_error,
        coalesce(variances.sparse_level_estimate, 0) as sparse_level_estimate,
        -- The constant keeps rounding error in an estimate of zero from raising a warning.
        {{ var('work_reliable_margin') }} * estimates.estimate + 1e-6 as reliable_margin,
        estimates.records < {{ var('work_reliable_minimum_records') }} as has_few_records
    from {{ ref('work_named_estimates') }} as estimates
    left join variances using (measure, breakdown, category_order, severity, area_id, year_key)
),

intervals as (
    select
        *,
        {{ work_interval_limit('lower') }} as lower_limit,
        {{ work_interval_limit('upper') }} as upper_limit,
        concat_ws(
            '; ',
            if(has_few_records, 'few records', null),
            if(
                {{ z_95() }} * standard_error > reliable_margin,
                'wide interval',
                null
            ),
            if(
                sparse_level_estimate > reliable_margin,
                'little training data for such vehicles',
                null
            ),
            if(has_part_year, 'part year', null),
            if(has_fewer_forces, 'fewer forces than in other years', null),
            if(has_fewer_authorities, 'fewer authorities than in other years', null),
            if(has_recording_bias, 'sensitive to recording practice', null)
        ) as warnings
    from sums
)

select
    measure,
    severity,
    area_type,
    area,
    area_code,
    collision_year,
    period,
    breakdown,
    category,
    category_order,
    round(records, 8) as records,
    round(estimate, 8) as estimate,
    round(lower_limit, 8) as lower,
    round(upper_limit, 8) as upper,
    round(standard_error, 8) as standard_error,
    round(estimate / nullif(records, 0), 8) as share,  -- noqa: RF04
    round(lower_limit / nullif(records, 0), 8) as share_lower,
    round(upper_limit / nullif(records, 0), 8) as share_upper,
    round(if(maximum > minimum, 1 - minimum / nullif(estimate, 0), 0), 8) as modelled_share,
    round(force_neutral, 8) as force_neutral,
    has_few_records,
    has_part_year,
    has_recording_bias,
    warnings != '' as is_low_reliability,
    nullif(warnings, '') as reliability_note,
    is_provisional,
    {{ work_result_flags() }}
from intervals
