{% set path = var('report_previous_database') %}
{% set key = 'area_type, area, collision_year, severity' %}
{% set record = ['recorded_purpose', 'is_commuting'] + work_predictors() %}
{% if path %}
    {{ config(
        pre_hook="attach {{ quote_literal(var('report_previous_database')) }} as previous_release (type duckdb, read_only)",
        post_hook={'sql': 'detach previous_release', 'transaction': false}
    ) }}
{% endif %}

-- depends_on: {{ ref('report_settings') }}
with previous_vehicles as (
    select
        vehicles.collision_index,
        vehicles.vehicle_reference,
        {% for column in record %}
            journeys.{{ column }},
        {% endfor %}
        vehicles.work_probability
    from {{ previous_release('work_journeys') }} as journeys
    inner join {{ previous_release('work_collision_details') }} as collisions using (collision_id)
    inner join {{ previous_release('work_vehicles') }} as vehicles
        on
            collisions.collision_index = vehicles.collision_index
            and journeys.vehicle_reference = vehicles.vehicle_reference
),

previous_estimates as (
    select * from {{ previous_release('work_estimates') }}
    where measure = 'casualties_by_collision' and breakdown = 'all'
),

-- With the model held fixed, a vehicle whose record is unchanged keeps its previous probability.
collisions as (
    select
        vehicles.collision_id,
        vehicles.unit_id,
        {{ probability_of_any(
            'coalesce(previous_vehicles.work_probability, vehicles.work_probability)'
        ) }} as work_probability
    from {{ ref('work_vehicle_dimensions') }} as vehicles
    semi join previous_estimates using (collision_year)
    left join previous_vehicles
        using (collision_index, vehicle_reference, {{ record | join(', ') }})
    group by all
),

fixed_model as (
    select
        areas.area_type,
        areas.area,
        casualties.collision_year,
        severities.severity,
        {{ exact_sum('casualties.weight * collisions.work_probability') }} as estimate
    from {{ ref('work_casualty_severities') }} as casualties
    inner join collisions using (collision_id)
    inner join {{ ref('work_unit_areas') }} as areas using (unit_id)
    inner join {{ ref('work_severities') }} as severities using (severity_part)
    group by all
),

-- Each figure is rounded before the differences are taken, so that they add up exactly.
rounded as (
    select
        {{ key }},
        estimates.area_code,
        estimates.is_provisional,
        previous_estimates.estimate::decimal(17, 8) as previous_estimate,
        round(coalesce(fixed_model.estimate, 0), 8)::decimal(17, 8) as fixed_model_estimate,
        if(
            estimates.is_simulated = previous_estimates.is_simulated,
            estimates.estimate,
            {{ user_error("'Only one of this build and report_previous_database is simulated.'") }}
        )::decimal(17, 8) as estimate
    from {{ ref('work_estimates') }} as estimates
    inner join previous_estimates using (measure, breakdown, {{ key }})
    left join fixed_model using ({{ key }})
)

select
    area_type,
    area,
    area_code,
    collision_year,
    severity,
    previous_estimate,
    fixed_model_estimate - previous_estimate as data_change,
    estimate - fixed_model_estimate as model_change,
    estimate,
    is_provisional,
    {{ work_result_flags() }}
from rounded
