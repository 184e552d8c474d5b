{%- set training_admissions = 50000 %}
{%- set training_pairs = 3000000 %}

with calendar as (
    select
        unnest(range(month_start, month_start + interval 1 month, interval 1 day))::date
            as calendar_date
    from {{ ref('linkage_months') }}
    where has_police_data
),

admissions as (
    select
        admission_date as calendar_date,
        count(*) as admissions,
        bool_or(admission_id in (
            select links.admission_id from {{ ref('stg_reference_links') }} as links
        )) as has_reference
    from {{ ref('linkage_admissions') }}
    group by all
),

casualties as (
    select
        collision_date as calendar_date,
        count(*) as casualties
    from {{ ref('linkage_casualties') }}
    group by all
),

days as (
    select
        calendar.calendar_date,
        (calendar.calendar_date - date '1970-01-01')::integer as day_number,
        coalesce(admissions.admissions, 0) as admissions,
        coalesce(casualties.casualties, 0) as casualties,
        coalesce(admissions.has_reference, false) as has_reference
    from calendar
    left join admissions on calendar.calendar_date = admissions.calendar_date
    left join casualties on calendar.calendar_date = casualties.calendar_date
),

-- Whole runs of days are sampled, so that admissions competing for a casualty stay together. Runs
-- of eight start on every day of the week. About 1 in 15 pairs of a day's records shares a block.
runs as (
    select
        day_number // 8 as run,
        sum(admissions) as admissions,
        sum(admissions * casualties) // 15 as pairs,
        bool_or(has_reference) as has_reference
    from days
    group by all
),

sampled as (
    select run
    from runs
    where admissions > 0
    window cumulative as (order by has_reference desc, md5(run::varchar))
    qualify
        sum(admissions) over cumulative - admissions < {{ training_admissions }}
        and sum(pairs) over cumulative - pairs < {{ training_pairs }}
)

select
    calendar_date,
    day_number,
    admissions,
    casualties,
    admissions * casualties // 15 as estimated_pairs,
    day_number // 8 in (select sampled.run from sampled) as is_training,
    sum(admissions) over nearby / count(*) over nearby as mean_admissions,
    sum(admissions) over nearby / greatest(sum(casualties) over nearby, 1)
        as admissions_per_casualty
from days
window nearby as (order by day_number range between 14 preceding and 14 following)
