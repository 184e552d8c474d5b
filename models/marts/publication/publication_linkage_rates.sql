with rates as (
    select * from {{ ref('linkage_rates') }}
    union all by name
    select
        dimension,
        category,
        category_label,
        category_order,
        admissions,
        linked
    from {{ ref('unrecorded_admissions') }}
    where dimension = 'imd_decile'
),

cells as (
    select rates.* replace (rates.category_label as category) from rates
    where rates.category != 'not_a_cyclist'
),

safe as (
    {{ protected(
        'cells',
        'dimension',
        ['admissions', 'linked'],
        implied=['admissions - linked'],
        labels=['dft_linkage_rate', 'is_part_year'],
    ) }}
)

select
    dimension,
    category,
    category_order,
    admissions,
    linked,
    case
        when {{ has_admission_rates() }} and category != 'Other areas'
            then {{ adjust_for_border_flows(share_of('linked', 'admissions'), 'dimension') }}
    end as linkage_rate,
    cast(dft_linkage_rate as double) as dft_linkage_rate,
    is_suppressed,
    coalesce(is_part_year, false) as is_part_year,
    {{ is_simulated('linkage') }} as is_simulated
from safe
where dimension != 'cyclist_counterpart' or {{ are_cyclist_parents_shown('safe') }}
