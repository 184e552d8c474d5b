with reference as (
    select distinct
        admission_id,
        collision_index,
        vehicle_reference,
        casualty_reference
    from {{ ref('stg_reference_links') }}
    where not is_review
),

checked as (
    select * from reference
    qualify
        count(*) over (partition by admission_id) = 1
        or {{ user_error(
            "'The files in reference_links/ link one admission to different casualties. '
            || 'Keep one row for each admission_id.'"
        ) }}
)

select
    admissions.admission_row,
    checked.collision_index is not null as is_reference_linked,
    casualties.casualty_row as reference_row
from checked
left join {{ ref('linkage_admissions') }} as admissions using (admission_id)
left join {{ ref('linkage_casualties') }} as casualties
    using (collision_index, vehicle_reference, casualty_reference)
