-- Within a breakdown, categories sort by `sort_key` and then by name.
with vehicle_types as (
    select
        *,
        vehicle_group as working_vehicle_type
    from {{ ref('work_vehicle_types') }}
),

by_type as (
    select
        breakdown,
        vehicle_type as code,
        category,
        starts_with(category, 'Other')::integer as sort_key
    from vehicle_types
    unpivot (
        category for breakdown in (vehicle_group as vehicle_type, working_vehicle_type, road_user)
    )
),

by_age as (
    select
        'age' as breakdown,
        ages.age as code,
        age_bands.age_band as category,
        age_bands.youngest_age as sort_key
    from range(0, 121) as ages (age)
    asof inner join {{ ref('work_age_bands') }} as age_bands on ages.age >= age_bands.youngest_age
),

categories as (
    select * from by_type
    union all
    select * from by_age
    union all
    values
    ('all', 0, 'All', 0),
    ('road_user', 0, 'Pedestrian', -1),
    ('age', -1, 'Not known', 1000),
    ('sex', 1, 'Male', 0),
    ('sex', 2, 'Female', 0),
    ('sex', -1, 'Not known', 1),
    ('who_is_hurt', 1, 'Working drivers', 1),
    ('who_is_hurt', 2, 'Their passengers', 2),
    ('who_is_hurt', 3, 'Pedestrians', 3),
    ('who_is_hurt', 4, 'Other road users', 4)
)

select
    breakdown,
    code::integer as code,
    category,
    (dense_rank() over (partition by breakdown order by sort_key, category))::integer
        as category_order
from categories
