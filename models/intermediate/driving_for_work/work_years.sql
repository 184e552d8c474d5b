{% set december = 12 %}

with settings as (
    select * from {{ ref('work_settings') }}
),

-- DfT marks provisional data only in its files' names.
years_in_provisional_files as (
    select distinct year(collisions.collision_date) as collision_year
    from {{ ref('collision_rows') }} as collisions
    inner join {{ ref('stats19_files') }} as files using (file_id)
    where regexp_matches(files.file_name, 'provisional|unvalidated', 'i')
),

years as (
    select
        collision_year,
        count(distinct month(collision_date)) as months,
        max(month(collision_date)) < {{ december }}
        and collision_year = max(collision_year) over () as is_unfinished
    from {{ ref('stg_collisions') }}
    group by collision_year
)

select
    years.collision_year,
    years.months,
    coalesce(
        years.collision_year >= settings.work_first_provisional_year,
        years.is_unfinished or years_in_provisional_files.collision_year is not null
    ) as is_provisional
from years
cross join settings
left join years_in_provisional_files using (collision_year)
where
    years.collision_year >= coalesce(settings.work_first_year, settings.work_earliest_default_year)
    and years.collision_year <= coalesce(settings.work_last_year, years.collision_year)
qualify
    settings.work_first_year is not null
    or row_number() over (order by years.collision_year desc) <= settings.work_default_year_count
