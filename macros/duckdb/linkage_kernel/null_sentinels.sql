{% macro replace_nulls_with_sentinels(records, side) -%}
    {%- set key, mask = (0, -1) if side == 'hospital' else (1, -256) -%}
    (
        select * replace (
            {%- for axis in ['x', 'y', 'z'] + (['home_x', 'home_y', 'home_z'] if side == 'police' else []) %}
            coalesce({{ axis }}, 'nan'::float) as {{ axis }},
            {%- endfor %}
            coalesce(home_key, {{ key }}) as home_key,
            coalesce(postcode_mask, {{ mask }}) as postcode_mask
        )
        from {{ records }}
    )
{%- endmacro %}
