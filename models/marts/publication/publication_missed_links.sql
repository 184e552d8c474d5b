-- A fraction of one link is a small count, not zero.
with cells as (
    select
        missed.dimension,
        missed.category,
        missed.category_order,
        greatest(missed.estimated_true_pairs, 1) as estimated_true_pairs,
        greatest(missed.estimated_missed_links, 1) as estimated_missed_links,
        missed.lower,
        missed.upper,
        -- True pairs less missed links are the links less the false ones. With traffic admissions
        -- alone the links are published, so that difference would reveal the false ones.
        {{ is_shown_in_rates() }} and (
            status.has_non_traffic_links
            or {{ is_shown('publication_false_links', "published.dimension = 'outcome'") }}
        ) as is_source_shown
    from {{ ref('linkage_missed_links') }} as missed
    cross join {{ ref('publication_linkage_status') }} as status
    where missed.dimension = 'all'
),

safe as (
    {{ protected(
        'cells',
        'dimension',
        ['estimated_true_pairs', 'estimated_missed_links'],
        implied=['estimated_true_pairs - estimated_missed_links'],
        inherited='not is_source_shown',
        lower_limits=['lower'],
        upper_limits=['upper'],
    ) }}
)

select
    * exclude (category_order),
    {{ share_of('estimated_missed_links', 'estimated_true_pairs') }} as missed_link_rate,
    {{ is_simulated('linkage') }} as is_simulated
from safe
