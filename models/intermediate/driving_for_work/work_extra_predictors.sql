{{ config(materialized='view') }}

{% set passenger = 2 %}
{% set going_ahead = 19 %}

with vehicles as (
    select * from {{ strip_database_name(ref('stg_vehicles')) }}
),

collisions as (
    select * from {{ strip_database_name(ref('stg_collisions')) }}
),

chosen as (
    select * from {{ strip_database_name(ref('work_collision_details')) }}
),

passengers as (
    select
        collision_index,
        vehicle_reference,
        count(*) as passengers_hurt,
        min(age_of_casualty) as youngest_age
    from {{ strip_database_name(ref('stg_casualties')) }}
    where casualty_class = {{ passenger }}
    group by collision_index, vehicle_reference
)

-- Codes 9 and 99 mark self-reported collisions, which seldom have a purpose: they count as missing.
select
    chosen.collision_id,
    vehicles.vehicle_reference,
    coalesce(
        nullif(vehicles.vehicle_manoeuvre, 99),
        -- The 2024 codes merge three ways of going ahead.
        if(vehicles.vehicle_manoeuvre_historic between 16 and 18, {{ going_ahead }}, null),
        nullif(vehicles.vehicle_manoeuvre_historic, 99),
        -1
    ) as manoeuvre,
    coalesce(vehicles.engine_capacity_cc, -1) as engine_capacity_cc,
    coalesce(vehicles.propulsion_code, -1) as propulsion_code,
    coalesce(vehicles.age_of_vehicle, -1) as age_of_vehicle,
    coalesce(vehicles.driver_imd_decile, -1) as driver_imd_decile,
    coalesce(nullif(collisions.speed_limit, 99), -1) as speed_limit,
    coalesce(collisions.first_road_class, -1) as first_road_class,
    coalesce(collisions.collision_hour * 60 + collisions.collision_minute, -1) as minute_of_day,
    -- Weekends, Christmas, and the bank holidays that fall on a fixed Monday.
    (
        chosen.day_of_week in (1, 7)
        or strftime(collisions.collision_date, '%m-%d') in ('01-01', '12-25', '12-26')
        or (chosen.day_of_week = 2 and (
            strftime(collisions.collision_date, '%m-%d') between '05-01' and '05-07'
            or (chosen.collision_month in (5, 8) and day(collisions.collision_date) >= 25)
        ))
    )::integer as is_day_off,
    coalesce(nullif(vehicles.first_point_of_impact, 9), -1) as first_point_of_impact,
    coalesce(passengers.passengers_hurt, 0) as passengers_hurt,
    coalesce(passengers.youngest_age, -1) as youngest_passenger_hurt
from vehicles
inner join chosen using (collision_index)
inner join collisions using (collision_index)
left join passengers using (collision_index, vehicle_reference)
