{{ config(materialized='view') }}
{%- set earliest, latest = get_level_range(get_learned_levels(), 'days_to_admission') %}

with days as (
    select * from {{ strip_database_name(ref('learned_days')) }}
),

-- Three weeks keeps the day of the week, and is longer than any delay that a link may have.
-- Dates move back, or forward where the police files do not go back that far.
sampled_days as (
    select
        days.day_number as real_day,
        unnest([false, true]) as is_shifted,
        unnest([
            days.day_number, if(earlier.casualties > 0, earlier.day_number, days.day_number + 21)
        ]) as day_number
    from days
    left join days as earlier on days.day_number - 21 = earlier.day_number
    where days.is_training
),

sampled_admissions as (
    select
        admissions.* exclude (day_number),  -- noqa: RF02
        sampled_days.day_number,
        sampled_days.is_shifted
    from {{ strip_database_name(ref('learned_admissions')) }} as admissions
    inner join sampled_days on admissions.day_number = sampled_days.real_day
),

sampled_casualties as (
    select casualties.* from {{ strip_database_name(ref('learned_casualties')) }} as casualties
    where casualties.day_number in (
        select sampled_days.day_number - delays.delay
        from sampled_days
        cross join range({{ earliest }}, {{ latest + 1 }}) as delays (delay)
    )
)

select *
from ({{ select_learned_pairs('sampled_admissions', 'sampled_casualties', ['is_shifted']) }})
