{{ config(
    materialized='uncompressed_table',
    meta={'uncompressed_columns': ['admission_id', 'postcode', 'x', 'y', 'z']},
    post_hook="{{ assert_block_sizes('admissions') }}"
) }}

with located as (
    select
        admissions.* exclude (lsoa, imd_decile),  -- noqa: RF02
        coalesce(admissions.imd_decile, postcodes.imd_decile) as imd_decile,
        coalesce(postcodes.lsoa11, postcodes.lsoa21, admissions.lsoa) as home_lsoa,
        postcodes.latitude,
        postcodes.longitude,
        postcodes.police_force_area,
        authorities.current_code as local_authority_code
    from {{ ref('cohort_admissions') }} as admissions
    left join {{ ref('stg_postcodes') }} as postcodes on admissions.postcode = postcodes.postcode
    left join {{ ref('local_authorities') }} as authorities
        on postcodes.local_authority = authorities.local_authority_code
),

admissions as (
    select
        located.* replace (
            coalesce(located.police_force_area, lsoas.police_force_area) as police_force_area,
            coalesce(
                located.local_authority_code, lsoas.local_authority_code, grid.local_authority_code
            ) as local_authority_code
        ),
        months.month_start is not null as is_in_police_dates
    from located
    left join {{ ref('linkage_lsoa_areas') }} as lsoas on located.home_lsoa = lsoas.lsoa
    left join {{ ref('authority_grid') }} as grid
        on {{ is_in_grid_run('located', 'located.local_authority_code') }}
    left join {{ ref('linkage_police_months') }} as months
        on date_trunc('month', located.admission_date) = months.month_start
)

select
    row_number() over (order by admission_date, sex, age, admission_id)::integer as admission_row,
    *,  -- noqa: AM04
    -- With no postcode column, agreement on the rest passes the threshold and links non-matches.
    is_in_police_dates and has_postcode_column and age is not null and sex is not null
        as is_comparable,
    -- The remaining columns encode those above for the kernel.
    {{ block_key('admission_date', 'sex', 'age') }} as block_key,
    {{ road_user_code('road_user') }} as road_user_code,
    list_position({{ get_casualty_classes() }}, casualty_class)::tinyint as class_code,
    if(casualty_class = 'pedestrian', null, class_code) as compared_class_code,
    {{ postcode_mask('postcode') }} as postcode_mask,
    {{ sphere_point('latitude', 'longitude') }}
from admissions
order by admission_row
