from road_casualties.inputs.records import load_records


def model(dbt, session):
    return load_records(
        session,
        dbt.source("reference_links", "reference_links"),
        dbt.ref("linkage_files"),
        dbt.ref("input_columns"),
    )
