{# The note's eleven predictors (Table 5) and the flag for a missing age. #}
{% macro work_predictors(with_splines=true) %}
    {{ return(
        (['age_of_driver', 'collision_hour'] if with_splines else []) + [
            'vehicle_type', 'police_force', 'collision_year', 'day_of_week', 'sex_of_driver',
            'is_age_missing', 'towing_and_articulation', 'is_near_junction', 'urban_or_rural_area',
            'collision_month'
        ]
    ) }}
{% endmacro %}
