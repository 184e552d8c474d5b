{%- set notes = {'linkage': 'linkage_notes', 'learned linkage': 'learned_notes'} -%}

with data_sources as (
    select
        if(has_hes_episodes, if(is_hes_simulated, 'simulated', 'real'), 'none') as hes,
        if(has_health_records, if(is_hes_simulated, 'simulated', 'real'), null) as health_records,
        cast(is_linkage_simulated as varchar) as is_simulated
    from {{ ref('input_sources') }}
),

items (section, item, value) as (
    select
        section,
        item,
        value
    from {{ ref('stats19_run_record') }}
    union all
    select
        'data',
        item,
        item_value
    from data_sources unpivot (item_value for item in (columns(*)))
    {% for section, name in notes.items() %}
        union all
        select
            '{{ section }}',
            item,
            value
        from {{ ref(name) }}
    {% endfor %}
)

select * from items
order by section, item
