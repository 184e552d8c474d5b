{%- set settings = ['input', 'work', 'linkage', 'disclosure', 'report'] -%}
{%- set seeds = [
    'dft_prevention_values', 'dft_work_adjustment_factors', 'icd10_injury_severities',
    'icd10_transport_codes', 'learned_levels', 'linkage_bands', 'linkage_weights',
    'stats19_road_users', 'work_age_bands', 'work_journey_purposes', 'work_vehicle_types'
] -%}

with items (section, item, value) as (
    select
        'data',
        'stats19',
        if(is_stats19_simulated, 'simulated', 'real')
    from {{ ref('stats19_source') }}
    {% for name in settings %}
        union all
        select
            'settings',
            item,
            item_value
        from (select cast(columns(*) as varchar) from {{ ref(name ~ '_settings') }})
        unpivot include nulls (item_value for item in (columns(*)))
        where not starts_with(item, 'first_year_')
    {% endfor %}
    {% for name in seeds %}
        union all
        select
            'seeds',
            '{{ name }}',
            left(md5(string_agg(to_json(seed) order by to_json(seed))), 12)  -- noqa: RF02
        from {{ ref(name) }} as seed  -- noqa: AL05
        {% if name == 'linkage_weights' -%}
            where seed.version = {{ quote_literal(var('linkage_weight_version')) }}
        {%- endif %}
    {% endfor %}
    union all
    select
        'driving for work',
        item,
        value
    from {{ ref('work_notes') }}
    union all
    select
        'software',
        package,
        version
    from {{ ref('package_versions') }}
)

select * from items
