{% macro stats19_label(relation, field) -%}
    {{ lookup_by_code(ref('stats19_codes'), "field = '" ~ field ~ "'", 'code', 'label', 'varchar') }}[{{ relation }}.{{ field }} + 2]
{%- endmacro %}


{% macro work_category_label(relation, breakdown) -%}
    {{ lookup_by_code(
        ref('work_categories'), "breakdown = '" ~ breakdown ~ "'", 'category_order', 'category', 'varchar'
    ) }}[{{ relation }}.by_{{ breakdown }} + 2]
{%- endmacro %}


{% macro work_severity_name(code) -%}
    case {{ code }} when 1 then 'killed' when 2 then 'serious' when 3 then 'slight' end
{%- endmacro %}
