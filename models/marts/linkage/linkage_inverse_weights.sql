-- Weights are truncated at 100: in a group with a lower linkage rate, most links are false.
{%- set lowest_probability = 0.01 %}

with terms as (
    select * from {{ ref('linkage_propensity_terms') }}
),

links as (
    select
        links.admission_id,
        links.casualty_row,
        intercept.log_odds
        {%- for name in get_admission_characteristics() %}
            + coalesce({{ name }}_term.log_odds, 0)
        {%- endfor %} as log_odds
    from {{ ref('linkage_admission_groups') }} as links
    inner join terms as intercept on intercept.dimension = 'all'
    {%- for name in get_admission_characteristics() %}
        left join terms as {{ name }}_term
            on
                {{ name }}_term.dimension = '{{ name }}'
                and links.{{ name }}::varchar = {{ name }}_term.category
    {%- endfor %}
    where links.is_in_rates and links.is_linked
)

select
    links.admission_id,
    casualties.collision_index,
    casualties.vehicle_reference,
    casualties.casualty_reference,
    round(1 / (1 + exp(-links.log_odds)), 6) as link_probability,
    (1 / greatest(link_probability, {{ lowest_probability }}))::decimal(9, 4) as weight,
    {{ provenance_columns() }}
from links
inner join {{ ref('linkage_casualties') }} as casualties using (casualty_row)
