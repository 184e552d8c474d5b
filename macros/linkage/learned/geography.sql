{% macro join_homes(records, lsoa, latitude, longitude) -%}
    select
        records.*,
        case
            when records.{{ latitude }} is not null then 'postcode'
            when records.postcode is not null then 'unlisted_postcode'
            when records.{{ lsoa }} is not null then 'lsoa'
        end as home_field,
        coalesce(centres.lsoa11, records.{{ lsoa }}, records.postcode) as home_area,
        coalesce(records.{{ latitude }}, centres.latitude) as home_latitude,
        coalesce(records.{{ longitude }}, centres.longitude) as home_longitude,
        if(home_area is null, null, hash(home_area)) as home_key,
        {{ sphere_point('home_latitude', 'home_longitude', prefix='home_') }}
    from {{ records }} as records
    left join {{ ref('stg_lsoa_centres') }} as centres on records.{{ lsoa }} = centres.lsoa
{%- endmacro %}


{% macro grid_cell_miles() %}{{ return(2) }}{% endmacro %}


{% macro grid_cell(latitude, longitude, miles) -%}
    (
        floor({{ latitude }} * 69 / {{ miles }}) * {{ grid_row_stride() }}
        + floor({{ longitude }} * 33.4 / {{ miles }})
    )::integer
{%- endmacro %}


{% macro grid_row_stride() %}{{ return(16384) }}{% endmacro %}


{% macro grid_neighbour_offsets() -%}
    (
        select (north * {{ grid_row_stride() }} + east)::integer as cell_offset
        from range(-1, 2) as norths (north)
        cross join range(-1, 2) as easts (east)
    )
{%- endmacro %}


{% macro select_term_frequencies(records, column) -%}
    {%- set pseudocount = 3 -%}
    select
        {{ column }},
        -log2(
            (records - 1 + {{ pseudocount }}) / (total + {{ pseudocount }} * (total * total + 1) / (agreements + 1))
        )::float as tf_weight
    from (
        select
            {{ column }},
            count(*) as records,
            (sum(count(*)) over ())::double as total,
            (sum(count(*) * (count(*) - 1)) over ())::double as agreements
        from {{ records }}
        where {{ column }} is not null
        group by {{ column }}
    )
{%- endmacro %}
