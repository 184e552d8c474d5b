{{ config(
    materialized='uncompressed_table',
    post_hook="{{ assert_learned_block_sizes('admissions', 'home_key') }}"
) }}
{%- set levels = get_learned_levels() %}
{%- set pseudocount = 20 %}

with covered as not materialized (
    select * from {{ ref('linkage_admissions') }}
    where is_in_police_dates
),

admissions as not materialized (
    {{ join_homes('covered', 'home_lsoa', 'latitude', 'longitude') }}
),

-- The share of each sex's admissions at each age. Small counts shrink towards the neighbouring
-- ages, as a day's count shrinks towards the month around it.
ages as (
    select
        sex,
        age,
        sum(count(*)) over (partition by sex order by age range between 2 preceding and 2 following)
        / 5 as smoothed_count,
        -log2(
            smoothed_count * (count(*) + {{ pseudocount }}) / (smoothed_count + {{ pseudocount }})
            / sum(count(*)) over (partition by sex)
        )::float as tf_weight
    from covered
    where age is not null
    group by sex, age
),

sexes as (
    select
        sex,
        -log2(count(*) / sum(count(*)) over ())::float as tf_weight
    from covered
    where sex is not null
    group by sex
),

postcodes as (
    {{ select_term_frequencies('covered', 'postcode') }}
),

areas as (
    {{ select_term_frequencies('admissions', 'home_key') }}
)

select
    admissions.admission_row,
    calendar.day_number,
    calendar.is_training,
    admissions.age,
    admissions.sex,
    admissions.postcode,
    admissions.postcode_mask,
    admissions.home_key,
    -- Single precision is good to a metre, and halves what each pair must read.
    {%- for axis in 'xyz' %}
        admissions.home_{{ axis }}::float as {{ axis }},
    {%- endfor %}
    {{ grid_cell('admissions.home_latitude', 'admissions.home_longitude', grid_cell_miles()) }}
        as grid_cell,
    {{ categorical_level(levels, 'home_field', 'admissions.home_field') }} as hospital_home_field,
    {{ categorical_level(levels, 'road_user', 'admissions.road_user') }} as hospital_road_user,
    {{ categorical_level(levels, 'class', 'admissions.casualty_class') }} as hospital_class,
    {{ categorical_level(levels, 'counterpart', 'admissions.counterpart') }}
        as hospital_counterpart,
    {{ categorical_level(levels, 'traffic_status', 'admissions.traffic_status') }}
        as hospital_traffic_status,
    if(
        admissions.has_died,
        {{ level_code(levels, 'stay', 'died') }},
        {{ binned_level(levels, 'stay', 'admissions.length_of_stay_days') }}
    )::utinyint as hospital_stay,
    {{ binned_level(levels, 'injuries', 'admissions.injury_count') }} as hospital_injuries,
    {{ binned_level(levels, 'age_band', 'admissions.age') }} as hospital_age_band,
    {{ binned_level(levels, 'sex', 'admissions.sex') }} as hospital_sex,
    -- Term-frequency adjustments, in bits: agreement on a rarer value has a higher match weight.
    log2(
        calendar.admissions_per_casualty * (calendar.mean_admissions + {{ pseudocount }})
        / (calendar.mean_admissions * (calendar.admissions + {{ pseudocount }}))
    )::float as date_tf_weight,
    coalesce(ages.tf_weight, 0) as age_tf_weight,
    coalesce(sexes.tf_weight, 0) as sex_tf_weight,
    coalesce(postcodes.tf_weight, 0) as postcode_tf_weight,
    coalesce(areas.tf_weight, 0) as lsoa_tf_weight
from admissions
inner join {{ ref('learned_days') }} as calendar
    on admissions.admission_date = calendar.calendar_date
left join ages on admissions.age = ages.age and admissions.sex is not distinct from ages.sex
left join sexes on admissions.sex = sexes.sex
left join postcodes on admissions.postcode = postcodes.postcode
left join areas on admissions.home_key = areas.home_key
