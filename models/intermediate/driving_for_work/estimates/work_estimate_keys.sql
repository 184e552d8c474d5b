{{ config(materialized='ephemeral') }}

{% set overlapping = "('who_is_hurt', 'working_vehicle_type')" %}

with sums as not materialized (
    select * from {{ ref('work_area_sums') }}
),

measures as (
    select distinct measure from sums
),

severities as (
    select distinct severity from {{ ref('work_severities') }}
),

-- These have a row for every severity, so that a year with no death is a zero, not a gap.
dense_keys as (
    select
        measures.measure,
        'all' as breakdown,
        1 as category_order,
        periods.area_id,
        periods.collision_year
    from {{ ref('work_area_periods') }} as periods
    cross join measures
    union all
    select distinct
        measure,
        breakdown,
        unnest(if(breakdown = 'who_is_hurt', [1, 2, 3, 4], [category_order])) as category_order,
        area_id,
        collision_year
    from sums
    where breakdown in {{ overlapping }} and severity = 'all'
),

all_keys as (
    select
        dense_keys.*,
        severities.severity
    from dense_keys
    cross join severities
    union all by name
    select
        measure,
        breakdown,
        category_order,
        area_id,
        collision_year,
        severity
    from sums
    where breakdown != 'all' and breakdown not in {{ overlapping }}
),

adjusted_periods as (
    select collision_year from {{ ref('work_casualty_dimensions') }}
    group by rollup(collision_year)
    having count(adjusted_serious) = count(*)
)

select all_keys.* from all_keys
where
    all_keys.severity != 'ksi_adjusted'
    or (
        starts_with(all_keys.measure, 'casualties')
        and coalesce(all_keys.collision_year, 0) in (
            select coalesce(adjusted_periods.collision_year, 0) from adjusted_periods
        )
    )
