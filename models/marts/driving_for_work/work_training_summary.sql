-- Counted from the model's own levels, so that a saved model reports what it was fitted on.
with levels as (
    select * from {{ ref('work_model_terms') }}
    where part = 'level'
),

years as (
    select
        sum(records)::bigint as training_records,
        sum(work_records)::bigint as work_journeys,
        sum(records - work_records)::bigint as non_work_journeys,
        min(level) as first_year,
        max(level) as last_year,
        any_value(model_source) as model_source
    from levels
    where predictor = 'collision_year'
),

unchecked as (
    select count(*) as records_without_crash_check from {{ ref('work_harmonised_vehicles') }}
    where is_training_record and specification = 2011 and is_crash_record is null
),

forces as (
    select count(*) as police_forces from levels
    where predictor = 'police_force' and treatment != 'too_rare'
)

select
    years.*,
    if(years.model_source = 'input', unchecked.records_without_crash_check, null)
        as records_without_crash_check,
    forces.police_forces,
    forces.police_forces < {{ var('work_few_forces') }} as is_fitted_on_few_forces,
    years.model_source = 'saved' as is_saved_model,
    {{ is_simulated('stats19') }} as is_simulated
from years
cross join unchecked
cross join forces
