{#- A group's links are published, so one severity would reveal the other: both are in one row. #}
{%- set sides = ['first', 'second'] %}
{#- Stays split after 1 day, so that the rows that the rates often suppress are on one side. #}
{%- set outcomes = {
    'mais3_plus': "measure = 'mais' and outcome = '3_or_more'",
    'short_stay': "measure = 'length_of_stay' and outcome in ('0', '1')",
    'died': "measure = 'death' and outcome = 'died'",
} %}

with splits (split, side, police_severity) as (
    values
    ('by_slight', 'first', 'fatal'),
    ('by_slight', 'first', 'serious'),
    ('by_slight', 'second', 'slight'),
    ('by_fatal', 'first', 'fatal'),
    ('by_fatal', 'second', 'serious')
),

sided_outcomes as (
    select
        outcomes.* replace (outcomes.category_label as category),
        splits.split,
        splits.side
    from {{ ref('police_severity_outcomes') }} as outcomes
    inner join splits using (police_severity)
    where splits.split = 'by_slight' or outcomes.dimension = 'all'
),

link_cells as (
    select
        split,
        dimension,
        category,
        category_order,
        is_part_year,
        {%- for side in sides %}
            {%- for name, condition in dict(
                outcomes,
                linked="measure = 'death'",
                low="measure = 'mais3_plus_range' and outcome = 'low'",
                high="measure = 'mais3_plus_range' and outcome != 'neither'",
            ).items() %}
                coalesce(sum(admissions) filter (side = '{{ side }}' and {{ condition }}), 0)
                    as {{ side }}_{{ name }},
            {%- endfor %}
        {%- endfor %}
        first_linked + second_linked as links
    from sided_outcomes
    group by all
),

safe_links as (
    {{ protected(
        'link_cells',
        'split, dimension',
        ['links', 'first_linked', 'second_linked'],
        inherited='not ' ~ is_shown_in_rates(
            "if(dimension = 'year', 'year', 'all')", "if(dimension = 'year', category, 'all')"
        ),
    ) }}
),

-- The total of each measure over both severities is in another table, or unknown.
measures as (
    select
        unnest({{ outcomes | list }}) as measure,
        unnest([
            {{ is_shown('publication_clinical_severity', 'published.category_order = 1') }},
            are_stays_known and not exists (
                select 1 from {{ ref('publication_linkage_rates') }} as rates
                where
                    rates.dimension = 'length_of_stay'
                    and rates.is_suppressed
                    and coalesce(rates.category, '0') in ('0', '1')
            ),
            are_stays_known
        ]) as is_total_shown
    from {{ ref('publication_linkage_status') }}
),

outcome_cells as (
    select
        link_cells.* exclude (first_low, first_high, second_low, second_high),
        measures.measure,
        {%- for side in sides %}
            case measures.measure
                {%- for name in outcomes %}
                    when '{{ name }}' then link_cells.{{ side }}_{{ name }}
                {%- endfor %}
            end as {{ side }}_count,
            {%- for end in ['low', 'high'] %}
                if(measures.measure = 'mais3_plus', link_cells.{{ side }}_{{ end }}, null)
                    as {{ side }}_{{ end }},
            {%- endfor %}
        {%- endfor %}
        safe_links.is_suppressed is not false or not measures.is_total_shown as is_source_suppressed
    from link_cells
    cross join measures
    left join safe_links using (split, dimension, category)
),

safe_outcomes as (
    {{ protected(
        'outcome_cells',
        'split, dimension, measure',
        [
            'links', 'first_count', 'first_low', 'first_high',
            'second_count', 'second_low', 'second_high',
        ],
        implied=[
            'first_linked - first_count', 'first_linked - first_high',
            'second_linked - second_count', 'second_linked - second_high',
        ],
        inherited='is_source_suppressed',
        labels=['is_part_year'],
    ) }}
),

-- Fatal and serious would add up to the row that joins them, so they appear only if it is shown.
shown_measures as (
    select measure from safe_outcomes
    where split = 'by_slight' and dimension = 'all' and not is_suppressed
),

published as (
    {%- for side, labels in {
        'first': "'fatal_or_serious', 'fatal'", 'second': "'slight', 'serious'"
    }.items() %}
        select
            safe_outcomes.dimension,
            safe_outcomes.category,
            safe_outcomes.category_order,
            if(safe_outcomes.split = 'by_slight', {{ labels }}) as police_severity,
            safe_outcomes.measure,
            safe_links.{{ side }}_linked as linked,
            safe_outcomes.{{ side }}_count as admissions,
            safe_outcomes.{{ side }}_low as low,
            safe_outcomes.{{ side }}_high as high,
            safe_outcomes.is_suppressed,
            coalesce(safe_outcomes.is_part_year, false) as is_part_year
        from safe_outcomes
        left join safe_links using (split, dimension, category)
        where
            safe_outcomes.split = 'by_slight'
            or safe_outcomes.measure in (select shown_measures.measure from shown_measures)
        {{ 'union all' if not loop.last }}
    {%- endfor %}
)

select
    *,
    {{ share_of('admissions', 'linked') }} as share,  -- noqa: RF04
    {{ is_simulated('linkage') }} as is_simulated
from published
