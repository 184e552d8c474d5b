{# Tables A1 and A2, from predictions: one row per model, what was held out, and measure. #}
{% macro work_validation_measures(predictions) %}
    with by_probability as (
        select
            model,
            held_out,
            probability,
            probability >= 0.5 as is_classed_work,
            count(*) filter (is_work) as works,
            count(*) filter (not is_work) as non_works
        from {{ predictions }}
        group by all
    ),

    ranked as (
        select
            *,
            -- A tie counts as half.
            sum(non_works) over (
                partition by model, held_out order by probability rows unbounded preceding
            )::bigint - non_works / 2 as non_works_below
        from by_probability
    ),

    totals as (
        select
            model,
            held_out,
            sum(works)::double as observed_work,
            sum(non_works)::double as observed_non_work,
            observed_work + observed_non_work as records,
            sum(works * non_works_below) / nullif(observed_work * observed_non_work, 0) as auc,
            sum(if(is_classed_work, works, non_works)) / records as accuracy,
            sum(if(is_classed_work, works, 0)) / sum(works + non_works) filter (is_classed_work) as ppv,
            sum(if(is_classed_work, 0, non_works))
            / sum(works + non_works) filter (not is_classed_work) as npv,
            {{ exact_sum('works * (1 - probability) ^ 2 + non_works * probability ^ 2') }}
            / records as brier,
            {{ exact_sum('(works + non_works) * probability') }} as predicted_work,
            records - predicted_work as predicted_non_work
        from ranked
        group by model, held_out
    )

    select model, held_out, measure, round(value, 9) as value
    from totals
    unpivot include nulls (value for measure in (columns(* exclude (model, held_out))))
{% endmacro %}


{# Columns that go on every table of estimates. #}
{% macro work_result_flags() -%}
    (select is_fitted_on_few_forces from {{ ref('work_training_summary') }})
        as is_fitted_on_few_forces,
    (select model_source = 'national' from {{ ref('work_training_summary') }}) as is_shipped_model,
    {{ is_simulated('stats19') }} as is_simulated
{%- endmacro %}


{# The number of a code's category in a breakdown. A missing or unlisted code has that of -1. #}
{% macro work_category(breakdown, code) -%}
    {% set lookup = lookup_by_code(
        ref('work_categories'), "breakdown = '" ~ breakdown ~ "'", 'code', 'category_order', 'integer'
    ) -%}
    coalesce({{ lookup }}[{{ code }} + 2], {{ lookup }}[1])
{%- endmacro %}


{% macro has_material_difference(estimate, force_neutral) -%}
    (abs({{ force_neutral }} - {{ estimate }}) > {{ var('work_recording_tolerance') }} * {{ estimate }})
{%- endmacro %}


{# Recording practice may widen an interval. None goes beyond what the records make possible. #}
{% macro work_interval_limit(side) -%}
    {% set alternative = "if(has_recording_bias, force_neutral, estimate)" -%}
    {% if side == "lower" -%}
        greatest(least(estimate, {{ alternative }}) - {{ z_95() }} * standard_error, minimum)
    {%- else -%}
        least(greatest(estimate, {{ alternative }}) + {{ z_95() }} * standard_error, maximum)
    {%- endif %}
{%- endmacro %}
