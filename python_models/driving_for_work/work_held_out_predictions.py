from road_casualties.work.steps import fetch_row, predict_held_out


def model(dbt, session):
    return predict_held_out(
        dbt.ref("work_training_vehicles"),
        dbt.ref("work_extra_predictors"),
        dbt.ref("work_model_terms"),
        fetch_row(dbt.ref("work_settings")),
        ["forces", "years"],
    )
