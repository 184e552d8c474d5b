from road_casualties.inputs.records import load_records


def model(dbt, session):
    return load_records(
        session,
        dbt.source("postcodes", "lsoa_centres"),
        dbt.ref("linkage_files"),
        dbt.ref("input_columns"),
    )
