{{ config(materialized='table') }}

select distinct
    links.admission_id,
    links.collision_index,
    links.vehicle_reference,
    links.casualty_reference,
    list_contains(files.column_names, 'is_match') as is_review,
    links.is_match,
    lower(links.review_band) as review_band,
    links.sampling_weight
from {{ ref('base_reference_links') }} as links
inner join {{ ref('linkage_files') }} as files using (file_id)
cross join {{ ref('linkage_gate') }}
where links.row_status = 'kept'
