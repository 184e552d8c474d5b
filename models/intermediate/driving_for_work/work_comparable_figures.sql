{{ config(materialized='ephemeral') }}

with table_1 as (
    select
        *,
        100 * unknown_share as unknown_percent
    from {{ ref('work_purpose_by_year') }}
),

table_3 as (
    select
        *,
        100 * share as percentage
    from {{ ref('work_purpose_totals') }}
),

table_6 as (
    select * from {{ ref('work_adjustment_factors') }}
    where origin in ('derived', 'saved_model', 'national_model')
),

killed as (
    select
        collision_year,
        estimate as killed_in_work_collisions,
        100 * (estimate / first(estimate) over (order by collision_year) - 1)
            as killed_percent_change_since_first_year
    from {{ ref('work_estimates') }}
    where
        measure = 'casualties_by_collision' and severity = 'killed' and area_type = 'total'
        and breakdown = 'all' and collision_year is not null
)

select
    figure,
    collision_year,
    our_value
from table_1
unpivot (our_value for figure in (
    vehicles, work_vehicles, non_work_vehicles, unknown_vehicles, unknown_percent
))
union all by name
select
    journey_purpose || '_' || figure as figure,
    our_value
from table_3
unpivot (our_value for figure in (vehicles, percentage))
union all by name
select
    figure,
    our_value
from {{ ref('work_training_summary') }}
unpivot (our_value for figure in (training_records, work_journeys, non_work_journeys))
union all by name
select
    adjustment_group || '_' || figure as figure,
    our_value
from table_6
unpivot (our_value for figure in (other_vehicles, unknown_vehicles, adjustment_factor))
union all by name
select
    measure as figure,
    value as our_value
from {{ ref('work_model_validation') }}
where held_out = 'folds'
union all by name
select * from killed
unpivot (
    our_value for figure in (killed_in_work_collisions, killed_percent_change_since_first_year)
)
