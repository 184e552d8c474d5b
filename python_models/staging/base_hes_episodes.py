from road_casualties.inputs.exclusions import exclude_other_episodes
from road_casualties.inputs.records import load_records


def model(dbt, session):
    return load_records(
        session,
        dbt.source("hes", "hes_episodes"),
        dbt.ref("linkage_files"),
        dbt.ref("input_columns"),
        dbt.ref("hes_codes"),
        exclude_other_episodes(dbt.ref("base_hes_diagnoses")),
    )
