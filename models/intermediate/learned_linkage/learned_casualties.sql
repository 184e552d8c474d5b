{{ config(
    materialized='uncompressed_table',
    post_hook="{{ assert_learned_block_sizes('casualties', 'imputed_home_key') }}"
) }}
{%- set levels = get_learned_levels() %}

with located as (
    select
        records.*,
        {{ is_in_hospital_area('records') }} as is_in_hospital_area,
        coalesce(postcodes.lsoa11, postcodes.lsoa21, records.home_lsoa) as lsoa,
        postcodes.latitude as postcode_latitude,
        postcodes.longitude as postcode_longitude
    from {{ ref('linkage_casualties') }} as records
    left join {{ ref('stg_postcodes') }} as postcodes on records.postcode = postcodes.postcode
),

casualties as (
    select
        casualty_row,
        hash(collision_index) as collision_key,
        is_in_hospital_area,
        (collision_date - date '1970-01-01')::integer as day_number,
        age,
        sex,
        block_key,
        postcode,
        postcode_mask,
        home_key,
        {%- for axis in 'xyz' %}
            {{ axis }}::float as {{ axis }},
            home_{{ axis }}::float as home_{{ axis }},
        {%- endfor %}
        {{ grid_cell('latitude', 'longitude', grid_cell_miles()) }} as grid_cell,
        {{ categorical_level(levels, 'home_field', 'home_field') }} as police_home_field,
        {{ categorical_level(levels, 'road_user', 'road_user') }} as police_road_user,
        {{ categorical_level(levels, 'class', 'casualty_class') }} as police_class,
        {{ categorical_level(levels, 'other_vehicle', 'has_other_vehicle::varchar') }}
            as police_other_vehicle,
        {{ binned_level(levels, 'severity', 'casualty_severity') }} as police_severity,
        {{ binned_level(levels, 'age_band', 'age') }} as police_age_band,
        {{ binned_level(levels, 'age_rounding', 'age % 5') }} as police_age_rounding,
        {{ binned_level(levels, 'hour', 'collision_hour') }} as police_hour,
        if(police_force between 1 and 99, police_force, 0)::utinyint as police_force
    from ({{ join_homes('located', 'lsoa', 'postcode_latitude', 'postcode_longitude') }})
),

-- The police may record the home of only one member of a family.
first_homes as (
    select
        collision_key,
        arg_min(home_key, casualty_row) as home_key
    from casualties
    where
        home_key is not null
        and collision_key in (
            select other_casualties.collision_key from casualties as other_casualties
            where other_casualties.home_key is null
        )
    group by collision_key
),

homes as (
    select
        grid_cell,
        count(*) as admissions,
        sum(count(*)) over () as total
    from {{ ref('learned_admissions') }}
    where grid_cell is not null
    group by grid_cell
),

-- Proximity to a collision is stronger evidence where fewer patients live.
densities as (
    select
        homes.grid_cell + cells.cell_offset as grid_cell,
        sum(homes.admissions) / min(homes.total) as admission_share
    from homes
    cross join {{ grid_neighbour_offsets() }} as cells
    group by all
)

select
    casualties.*,
    coalesce(casualties.home_key, first_homes.home_key) as imputed_home_key,
    {{ binned_level(
        levels, 'density', 'coalesce(densities.admission_share, 0 * casualties.grid_cell)'
    ) }} as police_density,
    coalesce(calendar.admissions_per_casualty, 0)::float as admissions_per_casualty,
    -- Whether a casualty was admitted is known only if the sample holds the next day too.
    coalesce(calendar.is_training and next_days.is_training, false) as is_outcome_observed
from casualties
left join first_homes on casualties.collision_key = first_homes.collision_key
left join densities on casualties.grid_cell = densities.grid_cell
left join {{ ref('learned_days') }} as calendar
    on casualties.day_number = calendar.day_number
left join {{ ref('learned_days') }} as next_days
    on casualties.day_number + 1 = next_days.day_number
