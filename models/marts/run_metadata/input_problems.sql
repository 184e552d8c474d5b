with problems as (
    select * from {{ ref('stats19_problems') }}
    union all by name
    select * from {{ ref('linkage_problems') }}
)

select
    problems.file_names,
    problems.column_name,
    problems.records,
    problems.problem,
    problems.remedy,
    -- Without HES, a fault that blocks only the linkage stops nothing.
    problems.is_blocking and not coalesce(problems.is_linkage_only, false) as stops_build
from problems
cross join {{ ref('linkage_gate') }}
