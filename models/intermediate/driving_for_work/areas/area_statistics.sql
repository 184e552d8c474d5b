with published as (
    select unnest(contents, max_depth := 2) from {{ ref('area_files') }}
),

authorities as (
    select * from {{ ref('current_authorities') }}
),

-- A code that kept its name was only replaced. Barnsley and Sheffield have two in today's files.
replaced_codes as (
    select
        former.local_authority_code as area_code,
        former.current_code
    from {{ ref('local_authorities') }} as former
    inner join authorities
        on
            former.current_code = authorities.local_authority_code
            and former.local_authority_name = authorities.local_authority_name
),

recoded as (
    select
        coalesce(replaced_codes.current_code, published.area_code) as current_code,
        published.*  -- noqa: AM04
    from published
    left join replaced_codes using (area_code)
    qualify
        row_number() over (
            partition by
                coalesce(replaced_codes.current_code, published.area_code),
                published.statistic, published.year
            order by
                published.area_code = replaced_codes.current_code desc, published.area_code desc
        ) = 1
),

-- Traffic is published for highway authorities, and population for those and for districts.
force_members as (
    select distinct
        police_force_area,
        highway_authority_code,
        count(distinct highway_authority_code) over (partition by police_force_area) as member_count
    from authorities
),

forces as (
    select
        force_members.police_force_area as area_code,
        recoded.statistic,
        recoded.year,
        sum(recoded.value::decimal(20, 2))::double as value  -- noqa: RF04
    from force_members
    inner join recoded on force_members.highway_authority_code = recoded.current_code
    where recoded.statistic = 'residents' or ends_with(recoded.statistic, '_miles')
    group by force_members.police_force_area, recoded.statistic, recoded.year
    having count(*) = any_value(force_members.member_count)
)

select  -- noqa: AM07
    current_code as area_code,
    * exclude (current_code, area_code)
from recoded
union all by name
select * from forces
