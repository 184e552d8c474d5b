{% set values = ['records'] + work_scenarios() %}

-- A selection that builds the estimates also builds the records that they add up.
-- depends_on: {{ ref('work_casualties') }}
with unit_sums as (
    select * from {{ ref('work_unit_sums') }}
),

areas as (
    select * from {{ ref('work_unit_areas') }}
),

force_areas as (
    select distinct
        police_force,
        area_id
    from areas
    where not is_local
),

in_areas as (
    select
        unit_sums.*,
        force_areas.area_id
    from unit_sums
    inner join force_areas using (police_force)
    union all
    select
        unit_sums.*,
        areas.area_id
    from unit_sums
    inner join areas using (unit_id)
    where areas.is_local
),

by_part as (
    select
        {% for value in values %}
            sum({{ value }}) as {{ value }},
        {% endfor %}
        measure,
        breakdown,
        category_order,
        area_id,
        collision_year,
        severity_part
    from in_areas
    group by all
),

by_severity as (
    select
        by_part.*,
        severities.severity
    from by_part
    inner join {{ ref('work_severities') }} as severities using (severity_part)
)

-- The sums so far are in trillionths.
select
    measure,
    breakdown,
    category_order,
    area_id,
    severity,
    {% for value in values %}
        sum({{ value }}) / 1e12 as {{ value }},
    {% endfor %}
    collision_year
from by_severity
group by measure, breakdown, category_order, area_id, severity, rollup(collision_year)
