{{ config(materialized='ephemeral') }}

{% set police_scotland = 99 %}

select
    forces.*,  -- noqa: AM04
    authorities.local_authority_code,
    authorities.highway_authority_code
from {{ ref('police_forces') }} as forces
inner join {{ ref('current_authorities') }} as authorities using (police_force_area)
where
    authorities.former_police_force is null
    or forces.police_force in (authorities.former_police_force, {{ police_scotland }})
