with collisions as (
    select collisions.collision_date
    from {{ ref('stg_collisions') }} as collisions
    cross join {{ ref('linkage_settings') }} as vars
    where collisions.collision_year >= vars.linkage_first_year
)

{{ select_covered_months('collisions', 'collision_date') }}
