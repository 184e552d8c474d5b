{%- set vehicle_groups = {
    'vehicle_type': 'vehicle_type', 'age': 'age_of_driver', 'sex': 'sex_of_driver'
} -%}

with predictions as (
    select * from {{ ref('work_fold_predictions') }}
    union all
    select * from {{ ref('work_held_out_predictions') }}
),

scored as not materialized (
    select
        training.*,
        predictions.held_out,
        predictions.probability
    from predictions
    inner join {{ ref('work_training_vehicles') }} as training
        using (collision_id, vehicle_reference)
    where predictions.model = {{ quote_literal(var('work_model')) }}
),

-- The five folds are shown by every group, and a held-out force or year by itself.
grouped as (
    select
        held_out,
        is_work,
        probability,
        ntile(10) over (order by probability, collision_id, vehicle_reference) as decile,
        {%- for name, column in vehicle_groups.items() %}
            {{ work_category(name, column) }} as {{ name }},
        {%- endfor %}
        police_force,
        collision_year
    from scored
    where held_out in ('folds', 'none')
    union all by name
    select
        held_out,
        is_work,
        probability,
        if(held_out = 'forces', police_force, null) as police_force,
        if(held_out = 'years', collision_year, null) as collision_year
    from scored
    where held_out in ('forces', 'years')
),

cells as (
    select
        * exclude (is_work, probability),
        count(*) as records,
        count(*) filter (is_work) as observed_work,
        sum((probability * 1e12)::bigint) as predicted_trillionths
    from grouped
    group by all
),

totals as (
    select
        held_out,
        dimension,
        category_order::integer as category_order,
        sum(records)::bigint as records,
        sum(observed_work)::bigint as observed_work,
        sum(predicted_trillionths) / 1e12 as predicted_work
    from cells
    unpivot (
        category_order for dimension in (
            decile, vehicle_type, age, sex, police_force, collision_year
        )
    )
    group by all
),

names as (
    select distinct
        breakdown as dimension,
        category_order,
        category
    from {{ ref('work_categories') }}
    union all
    select
        'police_force' as dimension,
        police_force,
        police_force_name
    from {{ ref('police_forces') }}
)

select
    totals.held_out,
    totals.dimension,
    coalesce(names.category, totals.category_order::varchar) as category,
    totals.category_order,
    totals.records,
    totals.observed_work,
    totals.predicted_work,
    totals.observed_work / totals.records as observed_share,
    totals.predicted_work / totals.records as predicted_share,
    {{ is_simulated('stats19') }} as is_simulated
from totals
left join names using (dimension, category_order)
