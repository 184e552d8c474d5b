{% macro get_casualty_classes() %}
    {{ return(['driver', 'passenger', 'pedestrian']) }}
{% endmacro %}


{% macro earth_radius_miles() -%}
    (6371 / 1.609344)
{%- endmacro %}


{% macro great_circle_miles(left, right) -%}
    2 * {{ earth_radius_miles() }} * asin(sqrt(
        pow(sin(radians({{ left }}.latitude - {{ right }}.latitude) / 2), 2)
        + cos(radians({{ left }}.latitude)) * cos(radians({{ right }}.latitude))
        * pow(sin(radians({{ left }}.longitude - {{ right }}.longitude) / 2), 2)
    ))
{%- endmacro %}


{% macro comparison_columns() -%}
    admissions.age - casualties.age as age_difference,
    admissions.admission_date - casualties.collision_date as days_to_admission,
    -- A hospital pedestrian is compared on type alone, so that the fact counts once.
    nullif(admissions.casualty_class, 'pedestrian') = casualties.casualty_class as class_agrees,
    admissions.road_user = casualties.road_user as type_agrees,
    casualties.is_serious as severity_agrees,
    admissions.has_other_vehicle = casualties.has_other_vehicle as other_vehicle_agrees,
    levenshtein(admissions.postcode, casualties.postcode) as postcode_edits,
    {{ great_circle_miles('admissions', 'casualties') }} as distance_miles
{%- endmacro %}


{% macro agreement_level(agrees) -%}
    case {{ agrees }} when true then 'agree' when false then 'disagree' else 'not_compared' end
{%- endmacro %}


{# The tolerance keeps a distance that equals `up_to` inside its level. #}
{% macro is_in_level(value, levels) -%}
    if(
        {{ value }} is null,
        {{ levels }}.level = 'not_compared',
        {{ value }} - 1e-9 > {{ levels }}.above and {{ value }} - 1e-9 <= {{ levels }}.up_to
    )
{%- endmacro %}
