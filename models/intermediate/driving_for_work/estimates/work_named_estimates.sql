{{ config(materialized='ephemeral') }}

{% set key = 'measure, severity, area_id, year_key' %}

{% for name, relation in [
    ('estimate_keys', ref('work_estimate_keys')), ('sums', ref('work_area_sums')),
    ('periods', ref('work_area_periods'))
] %}
    {{ 'with' if loop.first }} {{ name }} as not materialized (
        select
            *,
            coalesce(collision_year, 0) as year_key
        from {{ relation }}
    ),
{% endfor %}

totals as (
    select * from sums
    where breakdown = 'all'
),

categories as (
    select distinct
        breakdown,
        category_order,
        category
    from {{ ref('work_categories') }}
)

select
    estimate_keys.*,  -- noqa: AM04
    periods.* exclude (area_id, collision_year, year_key),  -- noqa: RF02
    categories.category,
    {% for scenario in work_scenarios() %}
        coalesce(sums.{{ scenario }}, 0) as {{ scenario }},
    {% endfor %}
    -- Any casualty might fall in one of these categories, so shares are of all casualties.
    coalesce(
        if(
            estimate_keys.breakdown in ('who_is_hurt', 'working_vehicle_type'),
            totals.records,
            sums.records
        ),
        0
    ) as records
from estimate_keys
inner join categories using (breakdown, category_order)
inner join periods using (area_id, year_key)
left join sums using ({{ key }}, breakdown, category_order)
left join totals using ({{ key }})
