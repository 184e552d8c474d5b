-- A band that needs only a score is a range of scores, so the ranges on either side of its edge add
-- up to published figures. So, nearly, do those with and without accepted links.
with edges as (
    select minimum_score from {{ ref('linkage_bands') }}
    where coalesce(minimum_margin, 0) = 0 and not needs_place_evidence
),

cells as (
    select
        scores.accepted > 0 as has_links,
        (
            select count(*) from edges
            where edges.minimum_score <= scores.above
        ) as edge_count,
        scores.up_to as category,
        rank() over (order by scores.up_to) as category_order,
        scores.above,
        scores.admissions
    from {{ ref('linkage_score_distribution') }} as scores
    -- The learned method's probabilities are left out: its bands are ranges of them.
    where scores.measure = 'score'
),

safe as (
    {{ protected(
        'cells',
        'has_links, edge_count',
        ['admissions'],
        inherited='exists (from ' ~ ref('publication_linkage_bands') ~ ' where is_suppressed)',
        labels=['above'],
    ) }}
)

select distinct
    cast(above as double) as score_above,
    cast(category as double) as score_up_to,
    admissions,
    is_suppressed,
    {{ is_simulated('linkage') }} as is_simulated
from safe
