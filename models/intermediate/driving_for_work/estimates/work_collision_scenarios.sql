{{ config(materialized='ephemeral') }}

{#- Under these scenarios every vehicle's probability is 0 or 1. -#}
{% set certain_scenarios = ['minimum', 'maximum', 'recorded'] %}

select
    collision_id,
    {% for scenario in work_scenarios() %}
        {% if scenario in certain_scenarios %}
            max({{ scenario }}) as {{ scenario }},
        {% else %}
            {{ probability_of_any(scenario) }} as {{ scenario }},
        {% endif %}
    {% endfor %}
    count(*) filter (maximum = 1) as possible_vehicles,
    police_force,
    unit_id,
    collision_year,
    severity_part
from {{ ref('work_vehicle_scenarios') }}
group by all
