{{ config(materialized='ephemeral') }}
{#- STATS19 splits a force if authorities with under `police_share` of their expected casualties
    hold `police_split_share` of its collisions. #}
{%- set police_share, police_split_share = 0.1, 0.05 %}
{#- The same two shares for hospital records; either pair splits a force. A city can have a fifth of
    its expected admissions, since many hurt there live outside it, but is not half of its force. #}
{%- set hospital_shares = {0.15: 0.15, 0.3: 0.5} %}
{%- set min_expected_records, min_force_casualties = 10, 50 %}

with counts as (
    select
        calendar_year,
        local_authority_code,
        sum(casualties) as casualties,
        sum(admissions) as admissions
    from {{ ref('linkage_area_counts') }}
    group by all
),

national as (
    select
        local_authority_code,
        avg(collisions) as national_collisions
    from {{ ref('national_collisions') }}
    group by all
),

years as (
    select distinct calendar_year from counts
),

authorities as (
    select
        years.calendar_year,
        authorities.local_authority_code,
        authorities.police_force_area,
        {{ pooled_force_area('authorities.police_force_area') }} as force_pool,
        national.national_collisions,
        coalesce(counts.casualties, 0) as casualties,
        coalesce(counts.admissions, 0) as admissions
    from years
    cross join {{ ref('current_authorities') }} as authorities
    inner join national using (local_authority_code)
    left join counts using (calendar_year, local_authority_code)
),

-- Weighting by casualties scales the national counts by the authorities that have records.
police as (
    select
        *,
        national_collisions * sum(casualties * casualties / national_collisions) over pool
        / nullif(sum(casualties) over pool, 0) as expected_casualties,
        casualties < {{ police_share }} * expected_casualties as lacks_casualties,
        case
            when not lacks_casualties and casualties > {{ police_share }} * admissions
                then admissions / casualties
        end as rate
    from authorities
    window pool as (partition by calendar_year, force_pool)
),

-- A median over admissions is a covered authority's rate, however few are covered.
ranked as (
    select
        *,
        2 * sum(admissions) over (pool order by rate)
        >= sum(admissions) filter (rate is not null) over pool as is_above_force_median,
        2 * sum(admissions) over (years order by rate)
        >= sum(admissions) filter (rate is not null) over years as is_above_median
    from police
    window years as (partition by calendar_year), pool as (partition by calendar_year, force_pool)
),

expected as (
    select
        *,
        min(rate) filter (is_above_median) over years as median_rate,
        min(rate) filter (is_above_force_median) over pool as force_median_rate,
        casualties * least(median_rate, coalesce(force_median_rate, 0)) as expected_admissions,
        admissions < expected_admissions - 3 * sqrt(expected_admissions) as is_beyond_chance
    from ranked
    window years as (partition by calendar_year), pool as (partition by calendar_year, force_pool)
),

forces as (
    select
        calendar_year,
        force_pool,
        sum(national_collisions) filter (
            lacks_casualties and expected_casualties >= {{ min_expected_records }}
        ) >= {{ police_split_share }} * sum(national_collisions)
        and (
            sum(casualties) >= {{ min_force_casualties }}
            or sum(admissions) filter (lacks_casualties) >= {{ min_expected_records }}
        ) as is_police_split,
        {%- for share, split_share in hospital_shares.items() %}
            {{ 'or' if not loop.first }} sum(casualties) filter (
                is_beyond_chance and admissions < {{ share }} * expected_admissions
            ) >= {{ split_share }} * sum(casualties)
        {%- endfor %} as is_hospital_split
    from expected
    group by all
)

select
    expected.calendar_year,
    expected.local_authority_code,
    expected.police_force_area,
    expected.national_collisions,
    if(forces.is_police_split, not expected.lacks_casualties, null) as has_police_data,
    if(forces.is_hospital_split, coalesce(expected.rate >= expected.median_rate / 2, false), null)
        as has_hospital_data
from expected
inner join forces using (calendar_year, force_pool)
