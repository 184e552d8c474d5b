select
    part,
    given,
    level,
    weight::decimal(9, 3) as weight,
    {{ is_simulated('linkage') }} as is_simulated
from {{ ref('learned_fit') }}
where weight is not null
