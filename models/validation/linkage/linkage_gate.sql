with problems as (
    select * from {{ ref('linkage_problems') }}
    where is_blocking
    union all by name
    select * from {{ ref('stats19_problems') }}
    where is_blocking and is_linkage_only and exists (
        select 1 from {{ ref('input_sources') }} as sources
        where sources.has_hes
    )
),

-- The linkage needs both sources, so it also waits for the STATS19 gate.
duplicates as (
    select duplicates.kind from {{ ref('linkage_duplicates') }} as duplicates
    cross join {{ ref('stats19_gate') }}
)

select * from ({{ gate('problems', 'duplicates') }})
