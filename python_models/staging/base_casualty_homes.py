from road_casualties.inputs.records import load_records


def model(dbt, session):
    return load_records(
        session,
        dbt.source("stats19", "casualty_homes"),
        dbt.ref("stats19_files"),
        dbt.ref("input_columns"),
    )
