with bands as (
    select * from {{ ref('linkage_band_counts') }}
    where period = 'all'
),

-- The linked bands add up to the published links, and the other rows to the admissions left over.
cells as (
    select
        is_linked,
        confidence_band as category,
        band_order as category_order,
        links as admissions
    from bands
    union all
    select
        false as is_linked,
        'no accepted link' as category,
        0 as category_order,
        rates.admissions - (select sum(bands.links) from bands) as admissions
    from {{ ref('linkage_rates') }} as rates
    where rates.dimension = 'all'
),

safe as (
    {{ protected('cells', 'is_linked', ['admissions'], inherited='not ' ~ is_shown_in_rates()) }}
),

accepted as (
    select if(bool_or(is_suppressed), null, sum(admissions)) as links
    from safe
    where category_order is distinct from 0
)

select
    safe.*,
    if(safe.category_order > 0, {{ share_of('safe.admissions', 'accepted.links') }}, null)
        as share_of_links,
    cast(bands.dft_share as double) as dft_share_of_links,
    {{ is_simulated('linkage') }} as is_simulated
from safe
cross join accepted
left join bands on safe.category = bands.confidence_band
