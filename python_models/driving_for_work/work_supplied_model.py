from road_casualties.work.steps import fetch_row, load_supplied_model


def model(dbt, session):
    return load_supplied_model(
        dbt.ref("national_work_model"),
        fetch_row(dbt.ref("work_model_selection")),
        fetch_row(dbt.ref("work_settings")),
    )
