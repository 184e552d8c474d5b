{% macro sphere_point(latitude, longitude, prefix='') -%}
    cos(radians({{ latitude }})) * cos(radians({{ longitude }})) / 2 as {{ prefix }}x,
    cos(radians({{ latitude }})) * sin(radians({{ longitude }})) / 2 as {{ prefix }}y,
    sin(radians({{ latitude }})) / 2 as {{ prefix }}z
{%- endmacro %}


{% macro haversine(left_prefix, right_prefix) -%}
    (
        {%- for axis in 'xyz' %}
        {%- set difference = '(' ~ left_prefix ~ axis ~ ' - ' ~ right_prefix ~ axis ~ ')' %}
        {{ difference }} * {{ difference }}{{ ' +' if not loop.last }}
        {%- endfor %}
    )
{%- endmacro %}


{# The tolerance, 2 micrometres, keeps a distance equal to the limit inside its level. #}
{% macro miles_to_haversine(miles) -%}
    pow(sin(({{ miles }} + 1e-9) / (2 * {{ earth_radius_miles() }})), 2)
{%- endmacro %}
