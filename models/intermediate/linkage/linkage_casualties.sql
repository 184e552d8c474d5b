{{ config(
    materialized='uncompressed_table',
    meta={'uncompressed_columns': ['collision_index', 'postcode', 'x', 'y', 'z']},
    post_hook="{{ assert_block_sizes('casualties') }}"
) }}
{%- set delay_days = var('linkage_admission_delay_days') %}

-- The collision behind a New Year's Day admission may fall in the year before.
with years as (
    select distinct
        unnest([year(admission_date), year(admission_date - {{ delay_days }})]) as collision_year
    from {{ ref('linkage_admissions') }}
    where is_in_police_dates
),

collisions as (
    select
        staged.*,
        coalesce(recorded.district_code, recorded.unitary_code) as recorded_authority_code
    from {{ ref('stg_collisions') }} as staged
    left join {{ ref('work_recorded_authorities') }} as recorded
        on {{ recorded_authority_key() }} = recorded.recorded_authority_key
),

casualties as (
    select
        casualties.collision_index,
        casualties.vehicle_reference,
        casualties.casualty_reference,
        collisions.collision_year,
        collisions.collision_date,
        collisions.collision_hour,
        collisions.police_force,
        forces.police_force_area,
        coalesce(collisions.recorded_authority_code, grid.local_authority_code)
            as local_authority_code,
        collisions.latitude,
        collisions.longitude,
        casualties.age_of_casualty as age,
        case when casualties.sex_of_casualty in (1, 2) then casualties.sex_of_casualty end as sex,
        coalesce(casualties.postcode, homes.postcode) as postcode,
        coalesce(casualties.lsoa_of_casualty, homes.lsoa_of_casualty) as home_lsoa,
        road_users.road_user,
        case
            when casualties.casualty_class in (1, 2, 3) then casualties.casualty_class::tinyint
        end as class_code,
        casualties.casualty_severity,
        case casualties.casualty_severity
            when 1 then {{ var('linkage_fatal_is_serious') }}
            when 2 then true
            when 3 then false
        end as is_serious,
        case
            when casualties.casualty_class = 3 or road_users.road_user = 'pedestrian' then true
            else collisions.number_of_vehicles > 1
        end as has_other_vehicle
    from {{ ref('stg_casualties') }} as casualties
    left join {{ ref('stg_casualty_homes') }} as homes
        using (collision_index, vehicle_reference, casualty_reference)
    inner join collisions using (collision_index)
    left join {{ ref('police_forces') }} as forces on collisions.police_force = forces.police_force
    left join {{ ref('authority_grid') }} as grid
        on {{ is_in_grid_run('collisions', 'collisions.recorded_authority_code') }}
    left join {{ ref('stats19_road_users') }} as road_users
        on casualties.casualty_type = road_users.casualty_type
    where
        collisions.collision_year in (select years.collision_year from years)
        and collisions.collision_year >= {{ var('linkage_first_year') }}
)

select
    *,
    list_extract({{ get_casualty_classes() }}, class_code) as casualty_class,
    postcode is not null as has_postcode,
    {{ block_key('collision_date', 'sex', 'age') }} as block_key,
    {{ road_user_code('road_user') }} as road_user_code,
    {{ postcode_mask('postcode') }} as postcode_mask,
    {{ sphere_point('latitude', 'longitude') }},
    row_number() over (
        order by collision_index, vehicle_reference, casualty_reference
    )::integer as casualty_row
from casualties
order by block_key
