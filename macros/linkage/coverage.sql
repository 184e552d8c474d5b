{% macro select_covered_months(records, date_column) -%}
    select
        unnest(generate_series(
            date_trunc('month', min({{ date_column }})), max({{ date_column }}), interval 1 month
        ))::date as month_start
    from {{ records }}
    where {{ date_column }} is not null
    group by year({{ date_column }})
{%- endmacro %}


{% macro is_in_police_area(admissions) -%}
    {{ _is_area_covered(admissions, 'year(' ~ admissions ~ '.admission_date)', 'police') }}
{%- endmacro %}


{% macro is_in_hospital_area(casualties) -%}
    {{ _is_area_covered(casualties, casualties ~ '.collision_year', 'hospital') }}
{%- endmacro %}


{% macro _is_area_covered(records, year, source) -%}
    hash({{ year }}::integer, {{ records }}.police_force_area, {{ records }}.local_authority_code) not in (
        select hash(calendar_year, police_force_area, local_authority_code)
        from {{ strip_database_name(ref('linkage_area_coverage')) }}
        where not has_{{ source }}_data
    )
{%- endmacro %}


{# The City of London has few residents, so it is pooled with the Metropolitan area. #}
{% macro pooled_force_area(police_force_area) -%}
    replace({{ police_force_area }}, 'E23000034', 'E23000001')
{%- endmacro %}


{% macro is_in_grid_run(records, known_code) -%}
    if({{ known_code }} is null, {{ authority_grid_index(records ~ '.latitude') }}, null) = grid.grid_row
    and {{ authority_grid_index(records ~ '.longitude') }} between grid.first_column and grid.last_column
{%- endmacro %}


{% macro is_part_year(year_text) -%}
    coalesce({{ year_text }} in (
        select year(month_start)::varchar
        from {{ ref('linkage_months') }}
        where has_police_data
        group by all
        having count(*) filter (has_hospital_data) < 12
    ), false)
{%- endmacro %}


{% macro are_stays_known(stay) -%}
    (count(*) - count({{ stay }}) <= count(*) * {{ var('linkage_unknown_stay_share') }})
{%- endmacro %}
