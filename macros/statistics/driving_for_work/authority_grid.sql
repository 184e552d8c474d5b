{% macro authority_grid_index(degrees) -%}
    floor({{ degrees }} * 100)::integer
{%- endmacro %}


{% macro recorded_authority_key() -%}
    hash(local_authority_ons_district, local_authority_district, local_authority_highway)
{%- endmacro %}


{% macro log_unknown_areas() %}
    {% if not execute %}{{ return("") }}{% endif %}
    {% for row in run_query("select sum(collisions)::bigint from " ~ this).rows if row[0] %}
        {% do log(
            "Note: " ~ row[0] ~ " collision(s) have a missing or unknown local authority code. "
            ~ "The table work_unknown_areas shows where they were placed.", info=true
        ) %}
    {% endfor %}
{% endmacro %}


{% macro unnest_lsoa_range() -%}
    left(first_lsoa, 3)
    || printf('%06d', unnest(generate_series(first_lsoa[4:]::integer, last_lsoa[4:]::integer)))
{%- endmacro %}
