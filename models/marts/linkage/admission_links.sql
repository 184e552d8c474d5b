with links as (
    select * from {{ ref('linkage_scored_links') }}
),

shared_casualties as (
    select casualty_row
    from links
    where is_accepted
    group by casualty_row
    having count(*) > 1
)

select
    admissions.admission_id,
    year(admissions.admission_date)::integer as admission_year,
    admissions.traffic_status,
    admissions.road_user,
    admissions.counterpart,
    admissions.length_of_stay_days,
    admissions.injury_count,
    admissions.has_died,
    outcomes.outcome,
    coalesce(links.is_linked, false) as is_linked,
    casualties.collision_index,
    casualties.vehicle_reference,
    casualties.casualty_reference,
    bands.confidence_band,
    shared_casualties.casualty_row is not null as is_casualty_shared,
    links.score,
    {%- for comparison in get_comparisons() %}
        links.{{ comparison }}_score,
    {%- endfor %}
    links.runner_up_score,
    links.margin,
    {{ is_simulated('linkage') }} as is_simulated
from {{ ref('linkage_admissions') }} as admissions
inner join {{ ref('linkage_outcomes') }} as outcomes using (admission_row)
left join links using (admission_row)
left join {{ ref('linkage_casualties') }} as casualties
    on case when links.is_accepted then links.casualty_row end = casualties.casualty_row
left join shared_casualties on casualties.casualty_row = shared_casualties.casualty_row
left join {{ ref('linkage_bands') }} as bands on links.band_order = bands.band_order
