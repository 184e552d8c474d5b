with predictions as (
    select * from {{ ref('work_held_out_predictions') }}
    union all
    -- work_model_validation has the chosen model's folds. The other model's are for comparison.
    select * from {{ ref('work_fold_predictions') }}
    where model != {{ quote_literal(var('work_model')) }}
),

measures as (
    {{ work_validation_measures('predictions') }}
),

flagged as (
    select
        *,
        {{ work_result_flags() }}
    from measures
)

select * from flagged
union all by name
select * from {{ ref('work_model_validation') }}  -- noqa: AM04
