with estimates as (
    select
        'precision' as category,
        1 as category_order,
        reviewed_links as reviewed_pairs,
        precision as estimate,
        lower,
        upper
    from {{ ref('linkage_review_precision') }}
    where links_in = 'linked'
    union all
    select
        'recall' as category,
        2 as category_order,
        reviewed_pairs,
        recall as estimate,
        lower,
        upper
    from {{ ref('linkage_review_recall') }}
    where links_in = 'linked'
),

cells as (
    select
        *,
        category as measure
    from estimates
    where estimate is not null
),

safe as (
    {{ protected('cells', 'measure', ['reviewed_pairs']) }}
)

-- Whole percentages, since more digits would give the number of errors found in each band.
select
    safe.measure,
    safe.reviewed_pairs,
    round(cells.estimate, 2) as estimate,
    floor(round(cells.lower * 100, 6)) / 100 as lower,  -- noqa: RF04
    ceil(round(cells.upper * 100, 6)) / 100 as upper,  -- noqa: RF04
    safe.is_suppressed,
    {{ is_simulated('linkage') }} as is_simulated
from safe
left join cells on safe.measure = cells.measure and not safe.is_suppressed
