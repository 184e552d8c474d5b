with links as (
    select
        admission_row,
        casualty_row
    from {{ ref('linkage_admission_groups') }}
    where is_in_rates and is_linked
),

pairs as (
    select {{ comparison_columns() }}
    from links
    inner join {{ ref('linkage_admissions') }} as admissions using (admission_row)
    inner join {{ ref('linkage_casualties') }} as casualties using (casualty_row)
),

levels as (
    select
        {%- for comparison in ['class', 'type', 'severity', 'other_vehicle'] %}
            {{ agreement_level('pairs.' ~ comparison ~ '_agrees') }} as {{ comparison }},
        {%- endfor %}
        pairs.days_to_admission,
        coalesce(pairs.age_difference::varchar, 'unknown') as age_difference,
        {{ bin_label('pairs.postcode_edits', [0, 1, 2, 3]) }} as postcode_edits,
        {{ bin_label('ceil(pairs.distance_miles)', [0, 3, 11, 51, 101]) }} as distance_miles,
        count(*) as pair_count
    from pairs
    group by all
),

counts as (
    {{ aggregate_by_dimension(
        'levels',
        [
            'class', 'type', 'severity', 'other_vehicle', 'postcode_edits', 'age_difference',
            'days_to_admission', 'distance_miles',
        ],
        'sum(pair_count)::bigint as links'
    ) }}
)

select
    {{ group_columns() }},
    links,
    links / sum(links) over (partition by dimension) as share,
    {{ provenance_columns() }}
from counts
