{%- do validate_weights(ref('linkage_weights')) %}

with weights as (
    select weights.*
    from {{ ref('linkage_weights') }} as weights
    inner join {{ ref('linkage_settings') }} as vars
        on weights.version = vars.linkage_weight_version
)

select
    part,
    level,
    case
        when level in ('within', 'beyond') then coalesce(lag(up_to) over levels, -1)::double
    end as above,
    if(level = 'beyond', 'infinity'::double, up_to::double) as up_to,
    weight::decimal(9, 2) as weight,
    row_number() over levels as level_number
from weights
window levels as (partition by part order by weights.up_to nulls last, level)
