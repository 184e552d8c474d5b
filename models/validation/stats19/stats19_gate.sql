with problems as (
    select * from {{ ref('stats19_problems') }}
    where is_blocking and not is_linkage_only
)

select * from ({{ gate('problems', ref('stats19_duplicates')) }})
