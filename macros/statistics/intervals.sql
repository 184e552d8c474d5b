{% macro z_95() -%}
    1.959964::double
{%- endmacro %}


{% macro wilson_limit(share, size, side) -%}
    (
        {{ share }} + pow({{ z_95() }}, 2) / (2 * {{ size }})
        {{ side }} {{ z_95() }} * sqrt({{ share }} * (1 - {{ share }}) / {{ size }} + pow({{ z_95() }} / (2 * {{ size }}), 2))
    ) / (1 + pow({{ z_95() }}, 2) / {{ size }})
{%- endmacro %}


{# On the square-root scale a count's interval is symmetric, and has a width when the count is 0. #}
{% macro count_limit(estimate, variance, squared_allowance, side) -%}
    pow(greatest(
        sqrt({{ estimate }}{{ ' + 1' if side == '+' }}) {{ side }} sqrt(
            (pow({{ z_95() }}, 2) * ({{ variance }} + 1) + {{ squared_allowance }}) / ({{ estimate }} + 1)
        ) / 2,
        0
    ), 2)
{%- endmacro %}
