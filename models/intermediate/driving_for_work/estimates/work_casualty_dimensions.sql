{{ config(schema='record_attributes') }}

{% set killed, serious = 1, 2 %}
{% set driver, pedestrian = 1, 3 %}
{% set minimum_adjusted_share = 0.99 %}

with casualties as not materialized (
    select
        staged.*,  -- noqa: AM04
        collisions.collision_id,
        collisions.collision_year
    from {{ ref('stg_casualties') }} as staged
    inner join {{ ref('work_collision_details') }} as collisions using (collision_index)
),

homes as (
    select
        {{ unnest_lsoa_range() }} as lsoa_of_casualty,
        authorities.*
    from {{ ref('lsoa_authorities') }}
    inner join {{ ref('current_authorities') }} as authorities using (local_authority_code)
),

-- A year has adjusted figures if nearly all its injuries do. The rest count as recorded.
adjusted_years as (
    select collision_year from casualties
    where casualty_severity != {{ killed }}
    group by collision_year
    having count(casualty_adjusted_severity_serious) >= {{ minimum_adjusted_share }} * count(*)
)

select
    casualties.collision_id,
    casualties.collision_index,
    casualties.vehicle_reference,
    casualties.casualty_reference,
    casualties.collision_year,
    casualties.age_of_casualty,
    casualties.casualty_imd_decile,
    casualties.casualty_home_area_type,
    homes.local_authority_name as home_local_authority,
    homes.local_authority_code as home_local_authority_code,
    homes.highway_authority_code as home_highway_authority_code,
    if(casualties.casualty_severity between 1 and 3, casualties.casualty_severity, -1)
        as recorded_severity,
    case
        when adjusted_years.collision_year is null then null
        when casualties.casualty_severity = {{ killed }} then 0
        when casualties.casualty_adjusted_severity_serious is not null
            then casualties.casualty_adjusted_severity_serious::double
        else if(casualties.casualty_severity = {{ serious }}, 1, 0)
    end as adjusted_serious,
    case
        when
            casualties.casualty_class between {{ driver }} and {{ pedestrian }}
            then casualties.casualty_class
        else if(casualties.casualty_type = 0, {{ pedestrian }}, {{ driver }})
    end as casualty_class,
    {{ work_category('road_user', 'casualties.casualty_type') }} as by_road_user,
    {{ work_category('age', 'casualties.age_of_casualty') }} as by_age,
    {{ work_category('sex', 'casualties.sex_of_casualty') }} as by_sex
from casualties
left join homes using (lsoa_of_casualty)
left join adjusted_years on casualties.collision_year = adjusted_years.collision_year
