from road_casualties.work.steps import load_model
from road_casualties.work.variance.estimator import VarianceEstimator


def model(dbt, session):
    return VarianceEstimator(
        vehicles=dbt.ref("work_vehicle_dimensions"),
        casualties=dbt.ref("work_casualty_dimensions"),
        units=dbt.ref("work_unit_areas").df(),
        categories=dbt.ref("work_categories").df(),
        severities=dbt.ref("work_severities").df(),
        model=load_model(dbt.ref("work_model_terms")),
        factors=dbt.ref("work_adjustment_factors").df(),
        vehicle_types=dbt.ref("work_vehicle_types").df(),
    ).compute_variances()
