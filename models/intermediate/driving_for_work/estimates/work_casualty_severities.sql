{{ config(materialized='ephemeral') }}

{% set adjusted_serious = 4 %}

with casualties as not materialized (
    select * from {{ ref('work_casualty_dimensions') }}
)

-- A casualty counts once under the recorded severity, and in part as an adjusted serious injury.
select
    *,  -- noqa: AM04
    recorded_severity as severity_part,
    1::double as weight
from casualties
union all
select
    *,
    {{ adjusted_serious }} as severity_part,
    adjusted_serious as weight
from casualties
where adjusted_serious > 0
