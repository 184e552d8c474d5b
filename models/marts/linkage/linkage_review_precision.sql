with strata as (
    select * from {{ ref('linkage_review_strata') }}
),

bands as (
    select
        *,
        unnest([stratum, 'accepted', if(is_linked, 'linked', null)]) as links_in
    from strata
    where is_accepted
),

-- Each band counts by its size, and the bands' Wilson margins combine in quadrature. A total that
-- holds a band with no label is unknown.
totals as (
    select
        links_in,
        sum(pairs)::bigint as links,
        coalesce(sum(reviewed_pairs), 0)::bigint as reviewed_links,
        if(count(match_share) = count(*), {{ ordered_sum('pairs * match_share') }} / links, null)
            as estimate,
        sqrt({{ ordered_sum('pow(pairs * lower_margin, 2)') }}) / links as total_lower_margin,
        sqrt({{ ordered_sum('pow(pairs * upper_margin, 2)') }}) / links as total_upper_margin
    from bands
    where links_in is not null
    group by links_in
    union all by name
    select
        'no_longer_accepted' as links_in,
        reviewed_pairs as reviewed_links
    from strata
    where stratum is null
)

select
    links_in,
    links,
    reviewed_links,
    round(estimate, 4) as precision,
    round(estimate - total_lower_margin, 4) as lower,
    round(estimate + total_upper_margin, 4) as upper,
    {{ provenance_columns() }}
from totals
