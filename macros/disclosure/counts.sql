{% macro is_small_count(count) -%}
    (({{ count }}) >= (not disclosure_suppress_zero)::integer and ({{ count }}) < disclosure_suppress_below)
{%- endmacro %}


{% macro round_count(count) -%}
    cast(floor(({{ count }}) / disclosure_round_to + 0.5) * disclosure_round_to as bigint)
{%- endmacro %}


{% macro share_of(part, whole) -%}
    cast(round({{ part }} / nullif({{ whole }}, 0), 8) as double)
{%- endmacro %}


{% macro round_lower_limit(limit) -%}
    {% set lower = "floor(" ~ limit ~ " / disclosure_round_to) * disclosure_round_to" %}
    cast(if({{ is_small_count(lower) }}, 0, {{ lower }}) as bigint)
{%- endmacro %}


{% macro round_upper_limit(limit) -%}
    cast(ceil(greatest({{ limit }}, disclosure_suppress_below) / disclosure_round_to) * disclosure_round_to as bigint)
{%- endmacro %}
