from road_casualties.work.steps import load_model


def model(dbt, session):
    return load_model(dbt.ref("work_model_terms")).compute_curves()
