{{ config(materialized='ephemeral') }}

{% set pedestrian = 3 %}
{% set other_road_users = 4 %}
{% set keys = 'police_force, unit_id, collision_year, severity_part, weight' %}

with casualties as not materialized (
    select * from {{ ref('work_casualty_scenarios') }}
)

-- Working drivers and their passengers count if their own vehicle was working, and pedestrians if
-- any vehicle was. These three roles are numbered as STATS19 numbers casualty classes.
select
    {{ keys }},
    {% for scenario in work_scenarios('who_is_hurt') %}
        if(casualty_class = {{ pedestrian }}, collision_{{ scenario }}, vehicle_{{ scenario }})
            as {{ scenario }},
    {% endfor %}
    casualty_class as by_who_is_hurt
from casualties
union all by name
-- Other road users count if some vehicle was working and their own was not.
select
    {{ keys }},
    greatest(collision_estimate - vehicle_estimate, 0) as estimate,
    greatest(collision_force_neutral - vehicle_force_neutral, 0) as force_neutral,
    collision_minimum * (1 - vehicle_maximum) as minimum,
    if(possible_vehicles > vehicle_maximum, 1 - vehicle_minimum, 0) as maximum,
    {{ other_road_users }} as by_who_is_hurt
from casualties
where casualty_class != {{ pedestrian }}
