{{ config(materialized='ephemeral') }}

with authorities as (
    select * from {{ ref('local_authorities') }}
),

current_authorities as (
    select * from {{ ref('current_authorities') }}
),

spellings as (
    select
        unnest([local_authority_code, local_authority_name]) as spelling,
        current_code
    from authorities
    union all
    select
        labels.spelling,
        authorities.current_code
    from {{ ref('local_authority_spellings') }} as labels
    inner join authorities using (local_authority_code)
    union all
    select
        local_authority_name,
        local_authority_code
    from current_authorities
)

select
    upper(spellings.spelling) as spelling,
    max(current_authorities.local_authority_code) as local_authority_code,
    max(coalesce(current_authorities.highway_authority_code, spellings.current_code))
        as highway_authority_code,
    -- "Dorset" names both a current authority and a former county that was divided.
    bool_and(spellings.current_code is not null) as is_unambiguous
from spellings
left join current_authorities on spellings.current_code = current_authorities.local_authority_code
group by all
