with cells as (
    select
        estimates.dimension,
        estimates.category_label as category,
        estimates.category_order,
        estimates.is_part_year,
        rates.admissions,
        estimates.linked_admissions,
        round(estimates.weighted_work_admissions) as estimate,
        round(estimates.work_admissions) as linked_estimate,
        estimates.weighted_work_admissions_lower as lower,  -- noqa: RF04
        estimates.weighted_work_admissions_upper as upper,  -- noqa: RF04
        estimates.work_admissions_lower as linked_lower,
        estimates.work_admissions_upper as linked_upper
    from {{ ref('work_admissions') }} as estimates
    inner join {{ ref('linkage_rates') }} as rates using (dimension, category)
    where estimates.work_admissions is not null
),

safe as (
    {{ protected(
        'cells',
        'dimension',
        ['admissions', 'estimate', 'linked_estimate'],
        implied=['linked_admissions - linked_estimate'],
        inherited='not ' ~ is_shown_in_rates('dimension', 'category'),
        lower_limits=['lower', 'linked_lower'],
        upper_limits=['upper', 'linked_upper'],
        labels=['is_part_year'],
    ) }}
)

select
    * exclude (admissions) replace (coalesce(is_part_year, false) as is_part_year),
    {{ is_simulated('linkage') }} as is_simulated
from safe
