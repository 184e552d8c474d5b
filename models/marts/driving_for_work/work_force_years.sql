with vehicles as (
    select * from {{ ref('work_harmonised_vehicles') }}
),

other_use as (
    select * from {{ ref('work_other_use') }}
),

forces as (
    select * from {{ ref('police_forces') }}
),

counts as (
    select
        police_force,
        collision_year,
        count(*) as vehicles,
        count(*) filter (journey_purpose = 'work') as work_vehicles,
        count(*) filter (journey_purpose = 'non_work') as non_work_vehicles,
        count(*) filter (journey_purpose = 'unknown') as unknown_vehicles,
        count(*) filter (is_training_record) as training_records
    from vehicles
    group by police_force, collision_year
)

select
    nullif(counts.police_force, -1) as police_force,
    coalesce(forces.police_force_name, 'Force ' || nullif(counts.police_force, -1), 'Not known')
        as police_force_name,
    counts.* exclude (police_force),
    counts.work_vehicles
    / nullif(counts.vehicles - counts.unknown_vehicles, 0) as work_share_of_known,
    other_use.other_vehicles,
    other_use.other_vehicles / nullif(other_use.stated_vehicles, 0) as other_share,
    other_use.is_active_user,
    {{ is_simulated('stats19') }} as is_simulated
from counts
left join other_use using (police_force, collision_year)
left join forces using (police_force)
