{%- set min_matches = 30 %}
{%- set level_numbers = get_weights(ref('linkage_level_weights'), 'level_number') %}

with levels as (
    select * replace (nullif(up_to, 'infinity') as up_to)
    from {{ ref('linkage_level_weights') }}
    where part != 'threshold'
),

patterns as (
    select
        {%- for comparison in get_comparisons() %}
            {{ comparison_weight(comparison, level_numbers) }} as "{{ comparison }}",
        {%- endfor %}
        coalesce(casualties.casualty_row = admissions.reference_row, false) as is_match,
        count(*) as pairs
    from ({{ expand_to_blocks(select_reference_admissions()) }}) as admissions
    inner join {{ ref('linkage_casualties') }} as casualties using (block_key)
    group by all
),

counts as (
    {{ aggregate_by_dimension(
        'patterns',
        get_comparisons().keys() | list,
        'sum(pairs) filter (is_match) as matches, sum(pairs) filter (not is_match) as non_matches'
    ) }}
),

counted_levels as (
    select
        levels.*,
        coalesce(counts.matches, 0)::bigint as matches,
        coalesce(counts.non_matches, 0)::bigint as non_matches
    from levels
    left join counts
        on levels.part = counts.dimension and levels.level_number::varchar = counts.category
    where
        (select sum(patterns.pairs) filter (patterns.is_match) from patterns)
        >= {{ min_matches }}
),

-- The m and u probabilities. A pseudocount of a half keeps every weight finite.
shares as (
    select
        *,
        level != 'not_compared' and matches + non_matches > 0 as is_observed,
        (matches + 0.5) / sum(matches + 0.5) filter (is_observed) over levels as m,
        (non_matches + 0.5) / sum(non_matches + 0.5) filter (is_observed) over levels as u
    from counted_levels
    window levels as (partition by part)
)

-- A level that no pair falls in keeps the weight that it had.
select
    part,
    level,
    up_to,
    (case when is_observed then round(log2(m / u), 2) else weight end)::decimal(9, 2) as weight,
    matches,
    non_matches
from shares
