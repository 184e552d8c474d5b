from road_casualties.work.steps import fetch_row, load_model, save_model


def model(dbt, session):
    selection = fetch_row(dbt.ref("work_model_selection"))
    return save_model(
        load_model(dbt.ref("work_model_terms")),
        dbt.ref("work_other_use"),
        dbt.ref("work_adjustment_factors"),
        fetch_row(dbt.ref("work_settings")),
        selection["is_simulated"],
    )
