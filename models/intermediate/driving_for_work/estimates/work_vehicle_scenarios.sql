{{ config(materialized='ephemeral') }}

{% set odds_multipliers = {
    'odds_halved': '1 / 2', 'odds_two_thirds': '2 / 3', 'odds_one_and_a_half': '3 / 2', 'odds_doubled': '2'
} %}

select
    collision_id,
    vehicle_reference,
    police_force,
    unit_id,
    collision_year,
    severity_part,
    by_vehicle_type,
    by_age,
    by_sex,
    work_probability as estimate,
    force_neutral_probability as force_neutral,
    if(is_modelled, 0, work_probability) as minimum,
    if(is_modelled, 1, work_probability) as maximum,
    is_recorded_work::double as recorded,
    {% for name, multiplier in odds_multipliers.items() %}
        if(
            is_modelled,
            (1 - adjustment_factor) * {{ multiplier }} * model_probability
            / (1 + ({{ multiplier }} - 1) * model_probability),
            work_probability
        ) as {{ name }},
    {% endfor %}
    if(is_modelled, model_probability, work_probability) as unadjusted
from {{ ref('work_vehicle_dimensions') }}
