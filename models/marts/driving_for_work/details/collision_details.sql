{% set motorway, a_road_motorway, a_road, b_road = 1, 2, 3, 4 %}

with collisions as (
    select * from {{ ref('work_collisions') }}
),

staged as (
    select * from {{ ref('stg_collisions') }}
),

units as (
    select
        unit_id,
        {% for type, name in [
            ('country', 'country'), ('police_force', 'police_force_name'),
            ('local_authority', 'local_authority'), ('highway_authority', 'highway_authority')
        ] %}
            any_value(area_name) filter (area_type = '{{ type }}') as {{ name }},
        {% endfor %}
        any_value(local_authority_code) as local_authority_code,
        any_value(highway_authority_code) as highway_authority_code
    from {{ ref('work_unit_areas') }}
    group by unit_id
)

select
    collisions.collision_index,
    {{ work_severity_name('collisions.collision_severity') }} as collision_severity,
    collisions.work_probability,
    collisions.collision_year,
    month(staged.collision_date)::integer as collision_month,
    staged.collision_date,
    {{ stats19_label('staged', 'day_of_week') }} as day_of_week,
    staged.collision_hour,
    staged.latitude::double as latitude,
    staged.longitude::double as longitude,
    {{ stats19_label('staged', 'first_road_class') }} as road_class,
    nullif(staged.first_road_number, 0) as road_number,
    case staged.first_road_class
        when {{ motorway }} then 'M' || road_number
        when {{ a_road_motorway }} then 'A' || road_number || '(M)'
        when {{ a_road }} then 'A' || road_number
        when {{ b_road }} then 'B' || road_number
    end as road_name,
    {{ stats19_label('staged', 'road_type') }} as road_type,
    if(staged.speed_limit between 1 and 70, staged.speed_limit, null) as speed_limit,
    {{ stats19_label('staged', 'urban_or_rural_area') }} as urban_or_rural,
    {{ stats19_label('staged', 'light_conditions') }} as light_conditions,
    staged.lsoa_of_accident_location as lsoa,
    collisions.police_force,
    units.* exclude (unit_id),  -- noqa: RF02
    collisions.is_provisional,
    {{ work_result_flags() }}
from collisions
inner join staged using (collision_index)
inner join {{ ref('work_collision_details') }} using (collision_index)
inner join units using (unit_id)
