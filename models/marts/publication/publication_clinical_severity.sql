-- Admissions with no injury code are a row of the linkage rates, so they cannot be a row here too.
with cells as (
    select
        'mais' as dimension,
        case mais_group when '3_or_more' then 1 when '1_to_2' then 2 else 3 end as category_order,
        ['3 or more', '1 to 2', 'Not scored'][category_order] as category,
        count(*) as admissions,
        count(*) filter (is_linked) as linked
    from {{ ref('admission_details') }}
    where is_in_rates
    group by all
),

ranges as (
    select
        'mais' as dimension,
        1 as category_order,
        '3 or more' as category,
        count(*) as admissions,
        count(*) filter (is_mais3_plus_low) as low,
        count(*) filter (is_mais3_plus_high is not false) as high
    from {{ ref('admission_details') }}
    where is_in_rates
),

safe as (
    {{ protected(
        'cells',
        'dimension',
        ['admissions', 'linked'],
        implied=['admissions - linked'],
        inherited='not ' ~ is_shown_in_rates(),
    ) }}
),

safe_ranges as (
    {{ protected('ranges', 'dimension', ['high', 'low'], implied=['admissions - high']) }}
)

select
    safe.category,
    safe.category_order,
    safe.admissions,
    safe_ranges.low,
    safe_ranges.high,
    safe.linked,
    case
        when {{ has_admission_rates() }}
            then {{ adjust_for_border_flows(share_of('safe.linked', 'safe.admissions')) }}
    end as linkage_rate,
    safe.is_suppressed,
    {{ is_simulated('linkage') }} as is_simulated
from safe
left join safe_ranges on safe.category = safe_ranges.category and not safe.is_suppressed
