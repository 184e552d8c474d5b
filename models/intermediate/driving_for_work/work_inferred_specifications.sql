{% set first_year = 2024 %}
{#- Under the 2024 specification, this many known purposes all but certainly include a new code. -#}
{% set decisive_collision_count = 30 %}

with undetermined as (
    select distinct details.police_force
    from {{ ref('stg_vehicles') }} as vehicles
    inner join {{ ref('work_collision_details') }} as details using (collision_index)
    where vehicles.specification is null
),

collisions as (
    select
        collision_index,
        details.police_force,
        make_date(details.collision_year, details.collision_month, 1) as month_start,
        max(vehicles.specification) as coded_specification,
        count(*) filter (vehicles.journey_purpose_code in (1, 2, 7)) > 0 as has_known_purpose,
        bool_or(vehicles.specification is null) as is_undetermined
    from {{ ref('stg_vehicles') }} as vehicles
    inner join {{ ref('work_collision_details') }} as details using (collision_index)
    semi join undetermined using (police_force)
    group by all
),

-- What the force's own codes show. A force does not return to the 2011 specification.
months as (
    select
        police_force,
        month_start,
        count(*) filter (coded_specification = 2024) as new_count,
        count(*) filter (coded_specification = 2011) as old_count,
        count(*) filter (has_known_purpose) as known_count,
        bool_or(new_count > old_count) over (partition by police_force order by month_start)
            as has_switched
    from collisions
    group by police_force, month_start
),

national as (
    select * from {{ ref('national_specifications') }}
    where not {{ is_simulated('stats19') }}
),

shares as (
    select
        collisions.collision_index,
        case
            when collisions.coded_specification is not null
                then (collisions.coded_specification = 2024)::integer
            when year(collisions.month_start) < {{ first_year }} then 0
            when
                months.new_count = 0 and months.known_count >= {{ decisive_collision_count }}
                then 0
            when national.month_start = collisions.month_start then national.share_under_2024
            when months.has_switched then 1
            when months.old_count > 0 then 0
            else coalesce(national.share_under_2024, 1)
        end as share_under_2024
    from collisions
    inner join months using (police_force, month_start)
    asof left join national
        on
            collisions.police_force = national.police_force
            and collisions.has_known_purpose = national.has_known_purpose
            and collisions.month_start >= national.month_start
    where collisions.is_undetermined
)

-- In a month that mixes both specifications, a hash assigns the right share of collisions to each.
select
    collision_index,
    if(md5_number_upper(collision_index) % 1000 < 1000 * share_under_2024, 2024, 2011)
        as specification
from shares
