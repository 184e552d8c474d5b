{#
    The variance of a count of people killed or seriously injured: chance, and error in estimating
    journey purpose. One collision can hurt several people, so chance exceeds a Poisson count's.
    docs/rates.md gives the source of the design effect.
#}
{% macro ksi_count_variance(estimate, standard_error) -%}
    (1.3 * {{ estimate }} + pow({{ standard_error }}, 2))
{%- endmacro %}


{#
    The variance of the difference between two rates, if they are really equal (a score test). Each
    count's own variance would make a zero look certain. An error is the standard error of a count.
#}
{% macro rate_difference_variance(count, exposure, error, other_count, other_exposure, other_error) -%}
    {%- set rate = "(" ~ count ~ " + " ~ other_count ~ ") / (" ~ exposure ~ " + " ~ other_exposure ~ ")" -%}
    (
        {{ ksi_count_variance(rate ~ " * " ~ exposure, error) }} / pow({{ exposure }}, 2)
        + {{ ksi_count_variance(rate ~ " * " ~ other_exposure, other_error) }} / pow({{ other_exposure }}, 2)
    )
{%- endmacro %}


{#
    Whether a difference is clear at the 5% level. It must be so both under DfT's method and with
    every force given the average recording practice.
#}
{% macro classify_difference(difference, neutral_difference, variance) -%}
    case
        when least({{ difference }}, {{ neutral_difference }}) > {{ z_95() }} * sqrt({{ variance }})
            then 'higher'
        when greatest({{ difference }}, {{ neutral_difference }}) < -{{ z_95() }} * sqrt({{ variance }})
            then 'lower'
        when
            greatest(abs({{ difference }}), abs({{ neutral_difference }}))
            > {{ z_95() }} * sqrt({{ variance }})
            then 'depends_on_recording'
        else 'no_clear_difference'
    end
{%- endmacro %}
