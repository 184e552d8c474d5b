with measures as (
    {{ work_validation_measures(ref('work_fold_predictions')) }}
)

select
    measure,
    value,
    model,
    held_out,
    {{ work_result_flags() }}
from measures
where model = {{ quote_literal(var('work_model')) }}
