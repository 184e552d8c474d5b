-- The limits become counts, so that they are rounded like every other.
with cells as (
    select
        dimension,
        category_label as category,
        category_order,
        is_part_year,
        casualties,
        round(estimated_admitted) as estimate,
        lower * casualties as lower,  -- noqa: RF04
        upper * casualties as upper  -- noqa: RF04
    from {{ ref('casualty_admission_rates') }}
    where estimated_admitted is not null
),

safe as (
    {{ protected(
        'cells',
        'dimension',
        ['casualties', 'estimate'],
        implied=['casualties - estimate'],
        inherited='not ' ~ is_shown('publication_missed_links', 'true'),
        lower_limits=['lower'],
        upper_limits=['upper'],
        labels=['is_part_year'],
    ) }}
),

capped as (
    select * replace (if(is_suppressed, null, least(upper, casualties)) as upper)  -- noqa: RF04
    from safe
)

select
    dimension,
    category,
    category_order,
    casualties,
    estimate,
    lower,
    upper,
    {{ share_of('estimate', 'casualties') }} as rate,
    {{ share_of('lower', 'casualties') }} as rate_lower,
    {{ share_of('upper', 'casualties') }} as rate_upper,
    is_suppressed,
    coalesce(is_part_year, false) as is_part_year,
    {{ is_simulated('linkage') }} as is_simulated
from capped
