{% macro work_scenarios(breakdown="all") %}
    {% set totals_only = [
        "recorded", "unadjusted", "odds_halved", "odds_two_thirds", "odds_one_and_a_half", "odds_doubled"
    ] %}
    {{ return(["estimate", "minimum", "maximum", "force_neutral"] + (totals_only if breakdown == "all" else [])) }}
{% endmacro %}


{# The product is taken as a sum of integer logarithms, so that row order changes no digit. #}
{% macro probability_of_any(probability) -%}
    round(1 - exp(sum((ln(greatest(1 - {{ probability }}, 1e-30)) * 1e15)::bigint) / 1e15), 13)
{%- endmacro %}


{% macro sum_scenarios(relation, measure, breakdown="all", prefix="", weight="1") -%}
    {%- set is_local = breakdown in ("all", "who_is_hurt", "working_vehicle_type")
        or (measure, breakdown) == ("casualties_by_collision", "road_user") -%}
    select
        '{{ measure }}' as measure,
        '{{ breakdown }}' as breakdown,
        {{ 1 if breakdown == "all" else "by_" ~ breakdown }} as category_order,
        police_force,
        {{ "unit_id" if is_local else "null::integer" }} as unit_id,
        collision_year,
        severity_part,
        sum(({{ weight }} * 1e12)::bigint) as records
        {%- for scenario in work_scenarios(breakdown) %},
        sum(({{ weight }} * {{ prefix }}{{ scenario }} * 1e12)::bigint) as {{ scenario }}
        {%- endfor %}
    from {{ relation }}
    group by all
{%- endmacro %}
