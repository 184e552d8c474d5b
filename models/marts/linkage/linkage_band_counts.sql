with links as (
    select
        dimension,
        category,
        band_order,
        sum(admissions) as links
    from {{ ref('linkage_group_years') }}
    where dimension in ('all', 'year')
    group by all
),

periods as (
    select distinct category from links
)

select
    periods.category as period,
    bands.band_order,
    bands.confidence_band,
    bands.band_order >= selected.lowest_linked_band_order as is_linked,
    coalesce(links.links, 0)::bigint as links,
    coalesce(links.links, 0) / sum(links.links) over (partition by periods.category) as share,
    dft.records as dft_links,
    dft.share as dft_share,
    {{ is_part_year('periods.category') }} as is_part_year,
    {{ provenance_columns() }}
from periods
cross join {{ ref('linkage_bands') }} as bands
cross join {{ ref('selected_method') }} as selected
left join links on periods.category = links.category and bands.band_order = links.band_order
left join {{ ref('dft_linkage_figures') }} as dft
    on periods.category = 'all' and dft.figure = 'band' and bands.confidence_band = dft.category
