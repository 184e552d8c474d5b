{{ config(materialized='view') }}

with vehicles as (
    select * from {{ strip_database_name(ref('work_harmonised_vehicles')) }}
),

scores as (
    select * from {{ strip_database_name(ref('work_model_scores')) }}
),

vehicle_types as (
    select * from {{ strip_database_name(ref('work_vehicle_types')) }}
),

merged_other as (
    select * from {{ strip_database_name(ref('work_merged_other')) }}
),

factors as (
    select * from {{ strip_database_name(ref('work_adjustment_factors')) }}
),

classified as (
    select
        vehicles.*,
        scores.model_probability,
        scores.force_neutral_model_probability,
        vehicle_types.vehicle_group,
        vehicle_types.adjustment_group,
        merged_other.other_share,
        case
            when vehicles.journey_purpose = 'work' then 'recorded'
            when vehicle_types.is_always_work then 'business_rule'
            when vehicle_types.is_work_when_commuting and vehicles.is_commuting then 'business_rule'
            when vehicles.journey_purpose = 'non_work' then 'recorded'
            when merged_other.other_share is not null then 'adjusted_model'
            when
                vehicles.specification = 2011
                and not vehicles.has_active_other
                and vehicle_types.adjustment_group != 'none'
                then 'adjusted_model'
            else 'model'
        end as basis
    from vehicles
    inner join scores using (collision_id, vehicle_reference)
    inner join vehicle_types on vehicles.listed_vehicle_type = vehicle_types.vehicle_type
    left join merged_other using (collision_id, vehicle_reference)
),

adjusted as (
    select
        classified.*,
        classified.basis in ('model', 'adjusted_model') as is_modelled,
        if(
            classified.basis = 'adjusted_model',
            coalesce(classified.other_share, factors.adjustment_factor),
            0
        ) as adjustment_factor
    from classified
    left join factors using (adjustment_group)
)

select
    * exclude (force_neutral_model_probability),  -- noqa: AM04
    case
        when is_modelled then model_probability * (1 - adjustment_factor)
        when basis = 'business_rule' or journey_purpose = 'work' then 1
        else 0
    end as work_probability,
    if(is_modelled, force_neutral_model_probability * (1 - adjustment_factor), work_probability)
        as force_neutral_probability
from adjusted
