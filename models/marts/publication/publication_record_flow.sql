{%- set police_kinds = "('collisions', 'vehicles', 'casualties')" %}

with flow as (
    select
        kind,
        replace(outcome, '_', ' ') as category,
        step as category_order,
        records,
        -- These outcomes are the published method's. The rows below replace them for either method.
        outcome in (
            'outside_police_area', 'no_postcode_column', 'missing_age_or_sex', 'no_candidates',
            'below_threshold', 'low_confidence', 'linked'
        ) as is_in_police_dates
    from {{ ref('record_flow') }}
),

-- How the search ended is left to the linkage tables: a count published twice is harder to protect.
searched as (
    select
        case
            when is_in_rates then 'searched for: traffic'
            when is_in_police_area or is_linked then 'searched for: not traffic'
            else 'outside police area'
        end as category,
        count(*) as records
    from {{ ref('linkage_admission_groups') }}
    group by all
),

admissions as (
    select * from searched
    union all
    select
        'no postcode column' as category,
        sum(flow.records) - (select coalesce(sum(searched.records), 0) from searched) as records
    from flow
    where flow.is_in_police_dates
),

hospital as (
    select * from flow
    where kind not in {{ police_kinds }} and not is_in_police_dates
    union all by name
    select
        *,
        'admissions' as kind,
        100 + row_number() over (order by category) as category_order
    from admissions
    where records > 0
),

-- The traffic admissions are the rates' total. If that is shown, it can protect no other row.
cells as (
    select
        *,
        category = 'searched for: traffic' as is_traffic,
        is_traffic and {{ is_shown_in_rates() }} as is_repeated
    from hospital
),

safe as (
    {{ protected(
        'cells', 'is_repeated', ['records'], inherited='is_traffic and not is_repeated', labels=['kind']
    ) }}
),

published as (
    select
        * exclude (is_in_police_dates),
        false as is_suppressed
    from flow
    where kind in {{ police_kinds }}
    union all by name
    select * exclude (is_repeated) replace (coalesce(kind, 'hospital_records') as kind) from safe
)

select
    *,
    {{ is_simulated('linkage') }} as is_simulated
from published
