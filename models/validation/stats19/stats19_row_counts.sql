{%- set year = 'coalesce(collision_year, try_cast(left(collision_index, 4) as integer))' -%}

{{ count_rows('collisions', year) }}
union all
{{ count_rows('vehicles', year) }}
union all
{{ count_rows('casualties', year) }}
union all
{{ count_rows('severity_adjustments') }}
