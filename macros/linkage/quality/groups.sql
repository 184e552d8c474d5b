{% macro bin_label(value, lower_edges) -%}
    case
        when {{ value }} is null then 'unknown'
        when {{ value }} < {{ lower_edges[0] }} then 'under_{{ lower_edges[0] }}'
        {%- for start in lower_edges[:-1] %}
        {%- set end = loop.nextitem | default(lower_edges[-1]) - 1 %}
        when {{ value }} <= {{ end }} then '{{ start }}{{ "_to_" ~ end if end > start }}'
        {%- endfor %}
        else '{{ lower_edges[-1] }}_or_more'
    end
{%- endmacro %}


{% macro age_band(age) -%}
    {{ bin_label(age, [0, 16, 25, 35, 50, 65, 80]) }}
{%- endmacro %}


{% macro sex_label(sex) -%}
    case {{ sex }} when 1 then 'male' when 2 then 'female' else 'unknown' end
{%- endmacro %}


{% macro police_severity_label(severity) -%}
    coalesce(['fatal', 'serious', 'slight'][{{ severity }}], 'unknown')
{%- endmacro %}


{# Scotland's former forces share an area with their successor, which has the last code. #}
{% macro select_police_force_areas() -%}
    select
        police_force_area,
        arg_max(police_force_name, police_force) as police_force_name
    from {{ strip_database_name(ref('police_forces')) }}
    group by police_force_area
{%- endmacro %}


{% macro aggregate_by_dimension(relation, dimensions, measures) -%}
    {%- for dimension in dimensions %}
    select
        '{{ dimension }}' as dimension,
        {{ "'all'" if dimension == 'all' else '"' ~ dimension ~ '"::varchar' }} as category,
        {{ measures }}
    from {{ relation }}
    group by all
    having count(*) > 0
    {{ 'union all' if not loop.last }}
    {%- endfor %}
{%- endmacro %}


{% macro category_label(category) -%}
    upper(left({{ category }}, 1)) || replace({{ category }}[2:], '_', ' ')
{%- endmacro %}


{% macro group_columns(sort_key=none) -%}
    dimension,
    category,
    {{ category_label('category') }} as category_label,
    row_number() over (
        partition by dimension
        order by
            {{ sort_key ~ ',' if sort_key }}
            category = 'unknown',
            not starts_with(category, 'under'),
            try_cast(regexp_extract(category, '^-?\d+') as integer),
            category
    )::integer as category_order
{%- endmacro %}


{% macro get_admission_characteristics() %}
    {{ return([
        'year', 'road_user', 'counterpart', 'cyclist_counterpart', 'police_force_area', 'age', 'sex',
        'length_of_stay', 'injury_count',
    ]) }}
{% endmacro %}


{% macro provenance_columns() -%}
    (select linkage_method from {{ ref('selected_method') }}) as linkage_method,
    (select is_simulated from {{ ref('selected_method') }}) as is_simulated
{%- endmacro %}


{% macro home_stratum() -%}
    case
        when admissions.home_key is null or casualties.home_key is null then 'unknown'
        when admissions.postcode = casualties.postcode then 'same_postcode'
        when admissions.home_key = casualties.home_key then 'similar'
        when {{ masks_differ('admissions', 'casualties', 2) }} then 'different'
        when levenshtein(admissions.postcode, casualties.postcode) <= 2 then 'similar'
        else 'different'
    end
{%- endmacro %}


{% macro is_nearby() -%}
    {{ haversine('admissions.', 'casualties.') }} <= {{ miles_to_haversine(grid_cell_miles()) }}
{%- endmacro %}
