{% macro postcode_mask(postcode) -%}
    (
        {%- for position in range(1, 8) %}
        (1::bigint << greatest(ascii({{ postcode }}[{{ position }}]) - 47, 0))
        {{- ' |' if not loop.last }}
        {%- endfor %}
    ) * if({{ postcode }} is null, null, 1)
{%- endmacro %}


{# An edit changes at most two bits of a mask. #}
{% macro masks_differ(left, right, max_edits) -%}
    bit_count(xor({{ left }}.postcode_mask, {{ right }}.postcode_mask)) > {{ 2 * max_edits }}
{%- endmacro %}
