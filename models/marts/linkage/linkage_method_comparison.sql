with admissions as (
    select
        published.admission_year,
        published.road_user,
        published.confidence_band,
        published.is_linked as is_published,
        learned.admission_id is not null as is_learned,
        (published.collision_index, published.vehicle_reference, published.casualty_reference)
        = (learned.collision_index, learned.vehicle_reference, learned.casualty_reference)
            as is_same_casualty
    from {{ ref('admission_links') }} as published
    left join {{ ref('learned_links') }} as learned on published.admission_id = learned.admission_id
    where published.outcome not in ('outside_police_dates', 'outside_police_area') or is_learned
),

grouped as (
    select
        *,
        unnest(['all', 'year', 'road_user', 'confidence_band']) as dimension,
        unnest(['all', admission_year::varchar, road_user, confidence_band]) as category
    from admissions
)

select
    dimension,
    coalesce(category, 'none') as category,
    count(*) as admissions,
    count(*) filter (is_published) as published_links,
    count(*) filter (is_learned) as learned_links,
    count(*) filter (is_published and is_learned and is_same_casualty) as links_shared,
    count(*) filter (is_published and is_learned and not is_same_casualty) as links_changed,
    count(*) filter (is_learned and not is_published) as links_gained,
    count(*) filter (is_published and not is_learned) as links_lost,
    {{ is_simulated('linkage') }} as is_simulated
from grouped
group by dimension, coalesce(category, 'none')
