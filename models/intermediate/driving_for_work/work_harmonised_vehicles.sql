{{ config(materialized='view') }}

with journeys as (
    select * from {{ strip_database_name(ref('work_journeys')) }}
),

other_use as (
    select * from {{ strip_database_name(ref('work_other_use')) }}
),

harmonised as (
    select
        journeys.*,
        journeys.specification = 2011 and other_use.is_active_user
        and not other_use.is_other_merged as has_active_other,
        case
            when journeys.recorded_purpose != 'other' then journeys.recorded_purpose
            when other_use.is_active_user then 'non_work'
            else 'unknown'
        end as journey_purpose
    from journeys
    left join other_use using (police_force, collision_year)
)

select
    *,  -- noqa: AM04
    journey_purpose != 'unknown' and (
        specification = 2024
        -- Where the files cannot identify CRASH records, the condition is not applied.
        or (has_active_other and coalesce(is_crash_record, true))
    ) as is_training_record
from harmonised
