{#- With a smaller share of visitors' links, rates stay as DfT defines them. #}
{%- set min_visitor_share = 0.02 %}

with covered as (
    select distinct police_force_area from {{ ref('linkage_area_coverage') }}
    where has_police_data and police_force_area is not null
),

-- Those hurt in another country are admitted there, so they are not in the hospital records.
residents as (
    select
        casualties,
        collision_force_area in (from covered) as is_hurt_in_area
    from {{ ref('national_casualty_flows') }}
    where
        home_force_area in (from covered)
        and collision_force_area[1] in (select covered.police_force_area[1] from covered)
),

national as (
    select sum(casualties) / sum(casualties) filter (is_hurt_in_area) - 1 as outflow_per_link
    from residents
),

links as (
    select
        count(*) filter (is_linked and not is_in_police_area) as visitor_links,
        count(*) filter (is_linked) as all_links,
        avg(is_linked::integer) filter (not is_in_police_area)
        / nullif(avg(is_linked::integer) filter (is_in_police_area), 0) as relative_rate,
        -- Published rates could disclose this share, so it comes from counts rounded to tens.
        round(round(visitor_links, -1) / nullif(round(all_links, -1), 0), 2) as rounded_share
    from {{ ref('linkage_admission_groups') }}
    where traffic_status = 'traffic'
)

select
    if(links.rounded_share >= {{ min_visitor_share }}, links.rounded_share, 0) as visitor_share,
    -- If visitors link as often as residents, the extract holds the area's hospitals, and so none
    -- of the residents who were hurt elsewhere.
    if(
        visitor_share > 0,
        round(national.outflow_per_link * greatest(1 - links.relative_rate, 0), 2),
        0
    ) as outflow_per_link
from links
cross join national
