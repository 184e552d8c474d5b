{#- An authority that expects fewer collisions than this may have none by chance. -#}
{% set minimum_expected_collisions = 20 %}
{#- The least share of the expected collisions, in a year that the seed has and in any other. -#}
{% set minimum_share, minimum_share_in_other_years = 0.5, 0.1 %}
{% set maximum_unplaced_share = 0.01 %}

with collisions as (
    select
        collision_year,
        police_force,
        local_authority_code,
        count(*) as collisions
    from {{ ref('work_collision_details') }}
    group by all
),

force_areas as (
    select
        collisions.collision_year,
        forces.police_force_area,
        sum(if(collisions.local_authority_code is null, collisions.collisions, 0))
        > {{ maximum_unplaced_share }} * sum(collisions.collisions) as has_unplaced_collisions
    from collisions
    inner join {{ ref('police_forces') }} as forces using (police_force)
    group by all
),

nearest_national_year as (
    select
        years.*,
        totals.local_authority_code,
        totals.collisions as national_collisions,
        totals.collision_year = years.collision_year as is_same_year
    from {{ ref('work_years') }} as years
    cross join {{ ref('national_collisions') }} as totals
    qualify row_number() over (
        partition by years.collision_year, totals.local_authority_code
        order by abs(totals.collision_year - years.collision_year), totals.collision_year
    ) = 1
),

counts as (
    select
        totals.*,
        coalesce(sum(collisions.collisions), 0)::bigint as collisions,
        {{ is_simulated('stats19') }} as is_simulated
    from nearest_national_year as totals
    left join collisions using (collision_year, local_authority_code)
    group by all
),

-- Simulated records can be of any size, so they are scaled by the authorities that they have.
expected as (
    select
        *,
        national_collisions * if(
            is_simulated,
            sum(collisions) over each_year
            / sum(national_collisions * sign(collisions)) over each_year,
            months / 12
        ) as expected_collisions,
        case
            when is_simulated then collisions > 0
            when is_same_year then collisions >= {{ minimum_share }} * expected_collisions
            else collisions >= {{ minimum_share_in_other_years }} * expected_collisions
        end as has_enough_collisions,
        expected_collisions >= {{ minimum_expected_collisions }} as is_testable
    from counts
    window each_year as (partition by collision_year)
)

select
    expected.collision_year,
    expected.local_authority_code,
    expected.collisions,
    expected.expected_collisions,
    expected.national_collisions,
    force_areas.police_force_area is not null as has_force_records,
    case
        when not has_force_records then false
        when force_areas.has_unplaced_collisions then if(expected.collisions > 0, true, null)
        when expected.is_testable then expected.has_enough_collisions
        else expected.collisions > 0 or bool_and(
            expected.has_enough_collisions or not expected.is_testable
        ) over (partition by expected.collision_year, authorities.police_force_area)
    end as is_covered
from expected
inner join {{ ref('current_authorities') }} as authorities using (local_authority_code)
left join force_areas using (collision_year, police_force_area)
