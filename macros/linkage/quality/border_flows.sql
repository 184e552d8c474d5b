{% macro adjust_for_border_flows(linked_share, dimension=none) -%}
    {%- set visitors, outflow = get_border_flow('visitor_share'), get_border_flow('outflow_per_link') -%}
    case
        when {{ visitors }} = 0 or {{ linked_share }} is null then {{ linked_share }}
        else round(least(
            {{ linked_share }} * (1 - {{ visitors }}) * (1 + {{ outflow }})
            {#- A group by home area has no visitors among its admissions. #}
            / (1 - {{ visitors }} * {% if dimension %}if({{ dimension }} = 'police_force_area', 1, {{ linked_share }}){% else %}{{ linked_share }}{% endif %}),
            1
        ), 8)
    end
{%- endmacro %}


{% macro get_border_flow(column_name) -%}
    (select coalesce(any_value(flows.{{ column_name }}), 0) from {{ ref('linkage_border_flows') }} as flows)
{%- endmacro %}
