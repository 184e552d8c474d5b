{{ config(schema='work_only', alias='publication_record_flow') }}

select
    kind,
    outcome as category,
    step as category_order,
    records,
    false as is_suppressed,
    {{ is_simulated('stats19') }} as is_simulated
from {{ ref('stats19_record_flow') }}
