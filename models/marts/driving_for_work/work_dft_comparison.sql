with table_6 as (
    select
        'Table 6' as source,  -- noqa: RF04
        adjustment_group || '_' || figure as figure,
        dft_value,
        if(figure = 'adjustment_factor', 3, 0) as decimal_places
    from {{ ref('dft_work_adjustment_factors') }}
    unpivot (dft_value for figure in (other_vehicles, unknown_vehicles, adjustment_factor))
    where version = 'dft_2026'
),

published as (
    select * from {{ ref('dft_work_figures') }}
    union all by name
    select * from table_6
),

dft_population as (
    select list(distinct collision_year order by collision_year) as dft_years
    from published
    where source = 'Table 1'
),

national_coverage as (
    select
        collision_year,
        bool_and(is_covered) as is_national
    from {{ ref('work_authority_coverage') }}
    group by collision_year
),

our_population as (
    select
        list(collision_year order by collision_year) as chosen_years,
        list(collision_year order by collision_year)
        filter (years.months = 12 and national_coverage.is_national) as whole_years,
        {{ is_simulated('stats19') }} as is_simulated
    from {{ ref('work_years') }} as years
    inner join national_coverage using (collision_year)
),

-- A row of Table 1 needs only its own year. Every other figure needs all of DfT's years.
compared as (
    select
        published.*,
        round(ours.our_value * pow(10, published.decimal_places))
        / pow(10, published.decimal_places) as rounded,
        our_population.is_simulated,
        case
            when our_population.is_simulated then 'The input is simulated'
            when published.source = 'Table 1'
                then if(
                    list_contains(our_population.whole_years, published.collision_year),
                    null,
                    'The input lacks all or part of this year'
                )
            when
                our_population.chosen_years != dft_population.dft_years
                or coalesce(our_population.whole_years != dft_population.dft_years, true)
                then concat(
                    'Needs exactly ', list_min(dft_population.dft_years),
                    ' to ', list_max(dft_population.dft_years), ' for all of Great Britain'
                )
            when ours.our_value is null then 'This run did not compute it'
        end as reason
    from published
    cross join dft_population
    cross join our_population
    left join {{ ref('work_comparable_figures') }} as ours
        on
            published.figure = ours.figure
            and published.collision_year is not distinct from ours.collision_year
)

select
    source,
    figure,
    collision_year,
    dft_value,
    if(reason is null, rounded, null) as our_value,
    round(our_value - dft_value, 9) as difference,
    case
        when difference = 0 then 'match'
        when difference != 0 then 'miss'
        else 'not_comparable'
    end as outcome,
    reason,
    is_simulated
from compared
order by source, collision_year, figure
