{{ config(materialized='ephemeral') }}

with records as (
    select
        collision_year as calendar_year,
        police_force_area,
        local_authority_code,
        count(*) as casualties
    from {{ ref('linkage_casualties') }}
    group by all
    union all by name
    select
        year(admission_date)::integer as calendar_year,
        police_force_area,
        local_authority_code,
        count(*) as admissions,
        count(*) filter (is_health_record) as health_records
    from {{ ref('linkage_admissions') }}
    where is_in_police_dates
    group by all
),

counts as (
    select
        records.calendar_year,
        records.police_force_area as recorded_force_area,
        records.local_authority_code as recorded_authority_code,
        authorities.police_force_area as authority_force_area,
        coalesce(sum(records.casualties), 0) as casualties,
        coalesce(sum(records.admissions), 0) as admissions,
        coalesce(sum(records.health_records), 0) as health_records
    from records
    left join {{ ref('current_authorities') }} as authorities using (local_authority_code)
    group by all
),

-- Authorities say nothing about coverage unless most collisions lie in their own force's area.
geography as (
    select
        sum(casualties) filter (authority_force_area = recorded_force_area) > sum(casualties) / 2
            as is_consistent
    from counts
)

select
    counts.* exclude (authority_force_area),  -- noqa: RF02
    coalesce(
        counts.recorded_force_area, if(geography.is_consistent, counts.authority_force_area, null)
    ) as police_force_area,
    case
        when geography.is_consistent and police_force_area = counts.authority_force_area
            then counts.recorded_authority_code
    end as local_authority_code
from counts
cross join geography
