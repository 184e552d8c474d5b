{{ config(post_hook='{{ log_unknown_areas() }}') }}

select
    inferred.recorded_code,
    inferred.collision_year,
    inferred.placed_by,
    coalesce(authorities.local_authority_name, 'Not known') as area,
    inferred.local_authority_code as area_code,
    count(*) as collisions,
    {{ is_simulated('stats19') }} as is_simulated
from {{ ref('work_inferred_authorities') }} as inferred
left join {{ ref('current_authorities') }} as authorities using (local_authority_code)
group by all
