from road_casualties.work.steps import fetch_row, load_model, score_vehicles


def model(dbt, session):
    return score_vehicles(
        dbt.ref("work_journeys"),
        dbt.ref("work_training_vehicles"),
        dbt.ref("work_extra_predictors"),
        load_model(dbt.ref("work_model_terms")),
        fetch_row(dbt.ref("work_settings")),
    )
