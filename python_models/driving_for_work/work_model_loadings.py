from road_casualties.work.steps import load_model
from road_casualties.work.variance.loadings import compute_loadings


def model(dbt, session):
    return compute_loadings(
        model=load_model(dbt.ref("work_model_terms")),
        vehicles=dbt.ref("work_journeys"),
        factors=dbt.ref("work_adjustment_factors").df(),
        vehicle_types=dbt.ref("work_vehicle_types").df(),
    )
