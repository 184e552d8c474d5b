{%- set results = {
    'collisions': 'work_collisions', 'vehicles': 'work_vehicles', 'casualties': 'work_casualties'
} -%}

with other_years as (
    select collisions.collision_index from {{ ref('stg_collisions') }} as collisions
    anti join {{ ref('work_years') }} using (collision_year)
),

flow (kind, step, outcome, records) as (
    select
        kind,
        if(row_status = 'early_year', 1, 0),
        case row_status
            when 'early_year' then 'before the first year that either method uses'
            when 'footer' then 'footer'
            when 'repeated_header' then 'repeated header'
        end,
        records
    from {{ ref('stats19_row_counts') }}
    where row_status <> 'kept'
    union all
    select
        kind,
        2,
        'copy of another row',
        extra_copies
    from {{ ref('stats19_duplicates') }}
    {% for kind, result in results.items() %}
        union all
        select
            '{{ kind }}',
            3,
            'outside the driving-for-work years',
            count(*)
        from {{ ref('stg_' ~ kind) }}
        semi join other_years using (collision_index)
        union all
        select
            '{{ kind }}',
            4,
            'in the driving-for-work years',
            count(*)
        from {{ ref(result) }}
    {% endfor %}
)

select
    kind,
    cast(step as integer) as step,
    outcome,
    cast(sum(records) as bigint) as records
from flow
where records > 0 and kind in {{ results | list }}
group by all
