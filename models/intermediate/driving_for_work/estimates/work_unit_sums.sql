{{ config(materialized='ephemeral') }}

{% set casualties = ref('work_casualty_scenarios') %}

-- Section 7.1: working vehicles.
{% for breakdown in ['all', 'vehicle_type', 'age', 'sex'] %}
    {{ sum_scenarios(ref('work_vehicle_scenarios'), 'vehicles', breakdown) }}
    union all by name
{% endfor %}
-- Section 7.2: work-related collisions.
{{ sum_scenarios(ref('work_collision_scenarios'), 'collisions') }}
-- Section 7.3: casualties, by their own vehicle's probability and by their collision's.
{% for unit in ['vehicle', 'collision'] %}
    {% for breakdown in ['all', 'road_user', 'vehicle_type', 'age', 'sex'] %}
        union all by name
        {{ sum_scenarios(casualties, 'casualties_by_' ~ unit, breakdown, unit ~ '_', 'weight') }}
    {% endfor %}
{% endfor %}
{% for breakdown, relation in [
    ('who_is_hurt', ref('work_casualty_roles')),
    ('working_vehicle_type', ref('work_casualty_vehicle_types'))
] %}
    union all by name
    {{ sum_scenarios(relation, 'casualties_by_collision', breakdown, weight='weight') }}
{% endfor %}
