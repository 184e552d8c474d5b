with journeys as (
    select
        array_to_string(list_sort(list(distinct collision_year)), ', ') as years,
        count(*) filter (specification = 2011 and is_training_record) as under_2011,
        count(*) filter (specification = 2011 and is_training_record and is_crash_record is null)
            as unchecked_records,
        count(*) filter (specification = 2011 and is_crash_record is not null) as checked_records,
        count(*) filter (has_unlisted_purpose) as unlisted_purposes,
        count(*) filter (vehicle_type != listed_vehicle_type) as unlisted_types,
        count(*) filter (is_specification_inferred) as inferred_specifications
    from {{ ref('work_harmonised_vehicles') }}
),

training as (
    select * from {{ ref('work_training_summary') }}
),

factors as (
    select string_agg(distinct origin, ', ' order by origin) as sources
    from {{ ref('work_adjustment_factors') }}
),

national as (
    select max(version) as version from {{ ref('national_work_model') }}  -- noqa: RF04
),

provisional as (
    select string_agg(collision_year, ', ' order by collision_year) as years
    from {{ ref('work_years') }}
    where is_provisional
),

unknown_areas as (
    select count(*) as collisions from {{ ref('work_inferred_authorities') }}
),

notes as (
    select
        journeys.years as work_years,
        provisional.years as work_provisional_years,
        case
            when
                training.model_source != 'input'
                then 'as in the ' || training.model_source || ' model'
            when journeys.unchecked_records = 0 and journeys.checked_records > 0 then 'applied'
            when journeys.under_2011 = 0 then 'not needed: no 2011-specification training records'
            when
                journeys.checked_records = 0
                then 'not applied: the files do not identify CRASH records'
            else
                'partly applied: the files do not identify CRASH for '
                || journeys.unchecked_records
                || ' training records'
        end as work_crash_condition,
        training.model_source as work_model_applied,
        case training.model_source
            when 'saved' then 'a saved model, '
            when 'national' then 'the shipped model ' || national.version || ', '
            else ''
        end || training.training_records
        || ' records, ' || training.first_year || ' to ' || training.last_year as work_fitted_on,
        training.police_forces || if(
            training.is_fitted_on_few_forces, ': few forces, so this is not the national model', ''
        ) as work_fitted_forces,
        factors.sources as work_adjustment_factor_source,
        journeys.unlisted_purposes::varchar as work_vehicles_with_unlisted_purpose_code,
        journeys.unlisted_types::varchar as work_vehicles_with_unlisted_type_code,
        journeys.inferred_specifications::varchar as work_vehicles_with_inferred_specification,
        unknown_areas.collisions::varchar as work_collisions_with_unknown_area_code
    from journeys
    cross join training
    cross join factors
    cross join national
    cross join provisional
    cross join unknown_areas
)

select
    item,
    value
from notes
unpivot (value for item in (columns(*)))
