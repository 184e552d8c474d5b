-- Five questions that work_estimates does not answer, for each year. `truth` has each journey.
with vehicles as (
    select *, collision_year as category
    from vehicle_details inner join truth using (collision_index, vehicle_reference)
),

casualties as (select *, collision_year as category from casualty_details),
vans as (from vehicles where vehicle_group = 'Van'),
cars as (from vehicles where vehicle_group = 'Car'),
pedestrians as (from casualties where road_user = 'Pedestrian'),
children as (from casualties where age < 16 and speed_limit <= 30),
young_riders as (from casualties where road_user = 'Motorcyclist' and age between 17 and 24),
weekend_women as (from vehicles where driver_sex = 'Female' and day_of_week like 'S%'),
nights as (
    select *, collision_year as category from collision_details
    where collision_hour not between 6 and 21
),

working as (from vehicles where is_work_after_rules),

estimates as (
    select 'pedestrians, working van' as question, *
    from estimate_work_casualties('pedestrians', vehicles := 'vans')
    union all
    select 'children on 30 mph roads, working car', *
    from estimate_work_casualties('children', vehicles := 'cars')
    union all
    select 'working riders aged 17 to 24', *
    from estimate_work_casualties('young_riders', by_vehicle := true)
    union all
    select 'women driving at weekends', * from estimate_work_vehicles('weekend_women')
    union all
    select 'collisions at night', * from estimate_work_collisions('nights')
),

true_records as (
    select 'pedestrians, working van' as question, category from pedestrians
    where collision_index in (select collision_index from working where vehicle_group = 'Van')
    union all
    select 'children on 30 mph roads, working car', category from children
    where collision_index in (select collision_index from working where vehicle_group = 'Car')
    union all
    select 'working riders aged 17 to 24', category
    from young_riders semi join working using (collision_index, vehicle_reference)
    union all
    select 'women driving at weekends', category from weekend_women where is_work_after_rules
    union all
    select 'collisions at night', category from nights semi join working using (collision_index)
),

true_counts as (select question, category, count(*) as true_count from true_records group by all)

select
    question,
    has_recording_bias,
    count(*) as intervals,
    count(*) filter (coalesce(true_count, 0) between lower and upper) as covered,
    sum((estimate - coalesce(true_count, 0)) / standard_error) as errors
from estimates left join true_counts using (question, category)
group by all
