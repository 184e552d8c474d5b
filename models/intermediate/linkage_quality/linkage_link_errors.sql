{{ config(materialized='ephemeral') }}

with links as (
    select
        links.admission_row,
        links.band_order,
        links.match_probability,
        coalesce(clustering.local_bound, 0) as local_bound,
        casualties.has_postcode as has_police_postcode,
        -- No date shift pairs two people of one collision. The weights are log odds to base 2,
        -- so the margin gives the odds between them: even, for a tie.
        if(
            casualties.collision_index = runners_up.collision_index,
            1 / (1 + pow(2, links.margin)),
            0
        ) as within_collision
    from {{ ref('selected_links') }} as links
    inner join {{ ref('linkage_casualties') }} as casualties using (casualty_row)
    left join {{ ref('linkage_casualties') }} as runners_up
        on links.runner_up_row = runners_up.casualty_row
    left join {{ ref('linkage_local_false_links') }} as clustering using (admission_row)
    where links.is_accepted
)

select
    admission_row,
    band_order,
    has_police_postcode,
    1 as accepted_links,
    0::double as between_collisions,
    within_collision,
    local_bound,
    coalesce(1 - match_probability, within_collision) as false_links,
    false_links * (1 - false_links) as variance
from links

union all

-- The real count varies about its expectation, and so does the count on shifted dates.
select
    admission_row,
    band_order,
    has_police_postcode,
    0 as accepted_links,
    expected_links as between_collisions,
    0 as within_collision,
    0 as local_bound,
    expected_links as false_links,
    expected_links + expected_links * expected_links as variance
from {{ ref('linkage_shifted_links') }}
