-- A group with no estimate keeps its row, since its counts are the total less the other rows.
with estimates as (
    select estimates.* replace (estimates.category_label as category)
    from {{ ref('unrecorded_admissions') }} as estimates
    where estimates.category != 'not_a_cyclist'
    qualify bool_or(estimates.dimension = 'all' and estimates.estimate is not null) over ()
),

-- An estimate is the unlinked, plus false links, less missed links, so it could reveal the last.
cells as (
    select
        * replace (round(estimate) as estimate),
        not {{ is_shown_in_rates('dimension', 'category') }}
        or not {{ is_shown('publication_missed_links', 'true') }} as is_source_suppressed
    from estimates
),

safe as (
    {{ protected(
        'cells',
        'dimension',
        ['admissions', 'estimate'],
        implied=['admissions - estimate'],
        inherited='is_source_suppressed',
        lower_limits=['lower'],
        upper_limits=['upper'],
        labels=['is_part_year'],
    ) }}
),

mais3_plus_cells as (
    select
        estimates.dimension,
        estimates.category,
        estimates.category_order,
        estimates.is_part_year,
        estimates.admissions - estimates.mais3_plus_admissions as other_admissions,
        coalesce(estimates.mais3_plus_admissions, 0) as admissions,
        round(estimates.mais3_plus_estimate) as estimate,
        estimates.mais3_plus_lower as lower,  -- noqa: RF04
        estimates.mais3_plus_upper as upper,  -- noqa: RF04
        estimates.mais3_plus_low_estimate as low,
        estimates.mais3_plus_high_estimate as high,
        safe.is_suppressed is not false
        or estimates.mais3_plus_admissions is null
        or not {{ is_shown('publication_clinical_severity', 'published.category_order = 1') }}
            as is_source_suppressed
    from estimates
    left join safe on estimates.dimension = safe.dimension and estimates.category = safe.category
    qualify
        bool_or(estimates.dimension = 'all' and estimates.mais3_plus_estimate is not null) over ()
),

safe_mais3_plus as (
    {{ protected(
        'mais3_plus_cells',
        'dimension',
        ['admissions', 'estimate'],
        implied=['admissions - estimate', 'other_admissions'],
        inherited='is_source_suppressed',
        lower_limits=['lower', 'low'],
        upper_limits=['upper', 'high'],
        labels=['is_part_year'],
    ) }}
),

-- A row whose estimate alone is suppressed keeps the count that another table shows.
populations as (
    select
        'all' as population,
        safe.* replace (rates.admissions as admissions)  -- noqa: AL09
    from safe
    left join {{ ref('publication_linkage_rates') }} as rates
        on safe.dimension = rates.dimension and safe.category = rates.category
    where safe.dimension != 'cyclist_counterpart' or {{ are_cyclist_parents_shown('safe') }}
    union all by name
    select
        'mais3_plus' as population,
        safe_mais3_plus.* replace (
            coalesce(safe_mais3_plus.admissions, severities.admissions) as admissions
        )
    from safe_mais3_plus
    left join {{ ref('publication_clinical_severity') }} as severities
        on safe_mais3_plus.dimension = 'all' and severities.category_order = 1
    where
        safe_mais3_plus.dimension != 'cyclist_counterpart'
        or {{ are_cyclist_parents_shown('safe_mais3_plus') }}
)

select
    population,
    dimension,
    category,
    category_order,
    admissions,
    estimate,
    lower,
    if(upper > admissions, admissions, upper) as upper,  -- noqa: RF04
    low,
    high,
    {{ share_of('estimate', 'admissions') }} as share,  -- noqa: RF04
    is_suppressed,
    coalesce(is_part_year, false) as is_part_year,
    {{ is_simulated('linkage') }} as is_simulated
from populations
