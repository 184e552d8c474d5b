from road_casualties.inputs.exclusions import exclude_early_years
from road_casualties.inputs.records import load_records


def model(dbt, session):
    return load_records(
        session,
        dbt.source("stats19", "vehicles"),
        dbt.ref("stats19_files"),
        dbt.ref("input_columns"),
        dbt.ref("stats19_codes"),
        exclude_early_years(dbt.ref("stats19_files")),
    )
