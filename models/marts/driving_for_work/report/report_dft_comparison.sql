with labels (figure, figure_label, measure_order) as (
    values
    ('work_vehicles', 'Vehicles: work', null),
    ('non_work_vehicles', 'Vehicles: not work', null),
    ('unknown_vehicles', 'Vehicles: unknown purpose', null),
    ('unknown_percent', 'Vehicles: unknown purpose (%)', null),
    ('auc', 'Area under the ROC curve', 1),
    ('accuracy', 'Accuracy', 2),
    ('ppv', 'Positive predictive value', 3),
    ('npv', 'Negative predictive value', 4),
    ('brier', 'Brier score (lower is better)', 5)
)

select
    comparison.*,  -- noqa: AM04
    concat_ws(
        ', ',
        coalesce(labels.figure_label, upper(figure[1]) || replace(figure[2:], '_', ' ')),
        comparison.collision_year
    ) as label,  -- noqa: RF04
    length(rtrim(split_part(comparison.dft_value::varchar, '.', 2), '0')) as decimal_places,
    labels.measure_order,
    validation.value as validation_value,
    validation.held_out
from {{ strip_database_name(ref('work_dft_comparison')) }} as comparison
left join labels using (figure)
left join {{ strip_database_name(ref('work_model_validation')) }} as validation
    on comparison.figure = validation.measure
