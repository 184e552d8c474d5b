-- A review that rejects a pair says nothing about the admission's other candidates. A reference
-- linkage that names no casualty is evidence against them all.
select distinct
    admissions.admission_row,
    coalesce(casualties.casualty_row, 0) as casualty_row,
    links.collision_index is not null and coalesce(links.is_match, true) as is_match
from {{ ref('stg_reference_links') }} as links
inner join {{ ref('linkage_admissions') }} as admissions
    on links.admission_id = admissions.admission_id
left join {{ ref('linkage_casualties') }} as casualties
    on
        links.collision_index = casualties.collision_index
        and links.vehicle_reference = casualties.vehicle_reference
        and links.casualty_reference = casualties.casualty_reference
where
    (casualties.casualty_row is not null or (links.collision_index is null and not links.is_review))
    and (links.is_match is not null or not links.is_review)
