with vehicles as (
    select
        {{ work_predictors(with_splines=false) | join(', ') }},
        is_modelled
    from {{ ref('work_vehicle_dimensions') }}
),

trained as (
    select * from {{ ref('work_model_terms') }}
    where part = 'level'
),

codes as (
    select * from {{ ref('stats19_codes') }}
),

scored as (
    {% for predictor in work_predictors(with_splines=false) %}
        select
            '{{ predictor }}' as predictor,
            {{ predictor }} as level,  -- noqa: RF04
            count(*) as vehicles,
            count(*) filter (is_modelled) as modelled_vehicles
        from vehicles
        group by all
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

levels as (
    select
        predictor,
        level,
        coalesce(trained.treatment, 'unseen') as treatment,
        coalesce(trained.records, 0) as training_records,
        coalesce(trained.work_records, 0) as training_work_records,
        coalesce(scored.vehicles, 0) as vehicles,
        coalesce(scored.modelled_vehicles, 0) as modelled_vehicles
    from trained
    full join scored using (predictor, level)
)

select
    levels.predictor,
    levels.level,
    case
        when levels.level = -1 then 'Not known'
        when starts_with(levels.predictor, 'is_') then if(levels.level = 1, 'Yes', 'No')
        when levels.predictor = 'collision_month' then monthname(make_date(2000, levels.level, 1))
        else coalesce(codes.label, levels.level::varchar)
    end as label,  -- noqa: RF04
    levels.treatment,
    levels.training_records,
    levels.training_work_records,
    levels.vehicles,
    levels.modelled_vehicles,
    {{ is_simulated('stats19') }} as is_simulated
from levels
left join codes on levels.predictor = codes.field and levels.level = codes.code
