from road_casualties.inputs.records import load_records


def model(dbt, session):
    return load_records(
        session,
        dbt.source("health_records", "health_records"),
        dbt.ref("linkage_files"),
        dbt.ref("input_columns"),
        dbt.ref("hes_codes"),
    )
