{% macro work_admissions_margin(prefix, unit) -%}
    {#- Our allowance for error in the weights' assumption, as a share of a weighted estimate. #}
    {%- set weighting_allowance = 0.05 %}
    {%- set estimate = 'sums.' ~ prefix ~ '_' ~ unit -%}
    sqrt(
        pow({{ z_95() }}, 2) * (
            {{ estimate }}_variance + pow(coalesce(model_errors.relative_error, 0) * {{ estimate }}, 2)
        )
        {%- if prefix == 'weighted_work' %}
        -- The links are a sample of the admissions, with variance sum(w (w - 1) (y - mean)^2).
        + pow({{ z_95() }}, 2) * greatest(
            sums.{{ unit }}_moment_2 - pow(sums.{{ unit }}_moment_1, 2) / nullif(sums.{{ unit }}_moment_0, 0),
            0
        )
        + pow({{ weighting_allowance }} * {{ estimate }}, 2)
        {%- endif %}
    )
{%- endmacro %}
