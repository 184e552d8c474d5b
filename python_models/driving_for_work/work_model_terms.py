from road_casualties.work.steps import fetch_row, fit_or_load_model


def model(dbt, session):
    return fit_or_load_model(
        dbt.ref("work_training_vehicles"),
        dbt.ref("work_supplied_model"),
        dbt.ref("national_work_model"),
        fetch_row(dbt.ref("work_model_selection")),
        fetch_row(dbt.ref("work_settings")),
    )
