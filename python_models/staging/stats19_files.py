from road_casualties.inputs.manifest import create_manifest


def model(dbt, session):
    return create_manifest("stats19_files", dbt.ref("input_columns"), dbt.ref("input_settings"))
