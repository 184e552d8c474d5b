with estimates as (
    select * from {{ ref('linkage_false_links') }}
),

-- These cover the whole cohort, most of which is in the traffic tables, so they would come close to
-- any figure suppressed there. Each breakdown is given only if its counterpart is shown in full.
counterparts as (
    select
        'confidence_band' as dimension,
        is_linked,
        category,
        category_order,
        bool_or(is_suppressed) over (partition by is_linked) as has_suppressed_row
    from {{ ref('publication_linkage_bands') }}
    union all
    select
        'outcome' as dimension,
        true as is_linked,
        'linked' as category,
        1 as category_order,
        is_suppressed as has_suppressed_row
    from {{ ref('publication_linkage_rates') }}
    where dimension = 'all'
),

cells as (
    select
        dimension,
        category,
        counterparts.category_order,
        estimates.accepted_links,
        -- A fraction of one link is a small count, not none.
        greatest(estimates.estimated_false_links, sign(estimates.estimated_false_links))
            as estimated_false_links,
        estimates.lower,
        estimates.upper,
        counterparts.is_linked
    from estimates
    inner join counterparts using (dimension, category)
    where not counterparts.has_suppressed_row
),

safe as (
    {{ protected(
        'cells',
        'dimension, is_linked',
        ['accepted_links', 'estimated_false_links'],
        lower_limits=['lower'],
        upper_limits=['upper'],
    ) }}
)

select
    safe.* replace (if(safe.is_suppressed, null, least(safe.upper, safe.accepted_links)) as upper),  -- noqa: AM04, LT05, RF04
    {{ share_of('safe.estimated_false_links', 'safe.accepted_links') }} as false_link_rate,
    {{ is_simulated('linkage') }} as is_simulated
from safe
cross join {{ ref('publication_linkage_status') }} as status
-- With traffic admissions alone, the links are in other tables, and cannot be called suppressed.
where status.has_non_traffic_links or not safe.is_suppressed
