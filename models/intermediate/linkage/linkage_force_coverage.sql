{{ config(materialized='ephemeral') }}
{%- set stray_share = 0.1 %}
{%- set min_expected_admissions, min_rate_outside_england = 10, 0.1 %}
{#- Admissions per casualty, relative to the median, that show an area to be covered. A regional
    extract needs more, because its hospitals also admit people from neighbouring areas. #}
{%- set national_threshold, regional_threshold = 0.25, 0.5 %}

with counts as (
    select
        areas.calendar_year,
        areas.police_force_area,
        areas.police_force_area like 'E%' as is_in_england,
        sum(areas.casualties) as casualties,
        sum(areas.admissions) as all_admissions,
        sum(if(authorities.has_police_data is false, 0, areas.admissions)) as admissions,
        sum(areas.health_records) * 2 > all_admissions as has_other_source
    from {{ ref('linkage_area_counts') }} as areas
    left join {{ ref('linkage_authority_coverage') }} as authorities
        using (calendar_year, local_authority_code)
    group by areas.calendar_year, areas.police_force_area
),

declared as (
    select * from {{ ref('linkage_declared_areas') }}
),

rates as (
    select
        *,
        -- An extract that was cut along a boundary has a few collisions of the force beyond it.
        casualties > {{ stray_share }} * least(
            admissions, sum(casualties) over (partition by calendar_year)
        ) as has_police_data,
        sum(casualties) over pool as pooled_casualties,
        sum(admissions) over pool / nullif(pooled_casualties, 0) as admissions_per_casualty
    from counts
    where police_force_area is not null
    window pool as (partition by calendar_year, {{ pooled_force_area('police_force_area') }})
),

-- The median over admissions, not over areas, is a covered area's rate however small the extract.
median_rates as (
    select
        calendar_year,
        quantile_disc(admissions_per_casualty, 0.5) as median_rate
    from (
        select
            calendar_year,
            admissions_per_casualty,
            unnest(range(admissions::bigint)) as admission_number
        from rates
        where has_police_data
    ) as admissions
    group by calendar_year
),

relative_rates as (
    select
        rates.*,
        case
            when rates.pooled_casualties * median_rates.median_rate >= {{ min_expected_admissions }}
                then rates.admissions_per_casualty / median_rates.median_rate
        end as relative_rate
    from rates
    left join median_rates using (calendar_year)
),

inferred as (
    select
        calendar_year,
        police_force_area,
        admissions,
        all_admissions,
        has_police_data,
        avg((relative_rate >= {{ national_threshold }})::integer) filter (is_in_england) over years
        >= 0.9 as is_national,
        -- HES covers England, so an English area with too few records to judge is covered.
        (
            is_in_england or has_other_source
            or admissions_per_casualty >= {{ min_rate_outside_england }}
        )
        and coalesce(
            relative_rate >= if(is_national, {{ national_threshold }}, {{ regional_threshold }}),
            true
        ) as has_hospital_data
    from relative_rates
    window years as (partition by calendar_year)
),

areas as (
    select
        inferred.calendar_year,
        inferred.police_force_area,
        {%- for source in ['police', 'hospital'] %}
            coalesce(
                (
                    select bool_or(declared.police_force_area = inferred.police_force_area)
                    from declared
                    where declared.setting = 'linkage_{{ source }}_areas'
                ),
                inferred.has_{{ source }}_data,
                false
            ) as has_{{ source }}_data,
        {%- endfor %}
        inferred.admissions,
        inferred.all_admissions
    from inferred
)

select
    calendar_year,
    police_force_area,
    has_police_data,
    has_hospital_data
from areas
union all
-- An admission with no known area is assumed to be where most of the others are.
select
    counts.calendar_year,
    null as police_force_area,
    coalesce(
        2 * sum(if(areas.has_police_data, areas.admissions, 0)) >= sum(areas.all_admissions), true
    ) as has_police_data,
    true as has_hospital_data
from counts
left join areas on counts.calendar_year = areas.calendar_year
where counts.police_force_area is null
group by counts.calendar_year
