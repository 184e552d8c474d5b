with counts as (
    select
        dimension,
        category,
        sum(admissions)::bigint as admissions,
        coalesce(sum(admissions) filter (is_linked), 0)::bigint as linked,
        -- Patients from other areas count only if they are linked.
        if(
            (dimension, category) = ('police_force_area', 'other_areas'),
            'partial_police_area',
            (select scope.admission_rate_null_reason from {{ ref('linkage_rate_scope') }} as scope)
        ) as null_reason
    from {{ ref('linkage_group_years') }}
    group by dimension, category
),

dft as (
    select
        replace(figure, 'rate_by_', '') as dimension,
        category,
        share
    from {{ ref('dft_linkage_figures') }}
)

select
    {{ group_columns() }},
    counts.admissions,
    counts.linked,
    case
        when counts.null_reason is null
            then {{ adjust_for_border_flows('(counts.linked / counts.admissions)', 'dimension') }}
    end as linkage_rate,
    dft.share as dft_linkage_rate,
    counts.null_reason,
    {{ is_part_year('category') }} as is_part_year,
    {{ provenance_columns() }}
from counts
left join dft using (dimension, category)
