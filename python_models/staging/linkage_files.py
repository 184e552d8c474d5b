from road_casualties.inputs.manifest import create_manifest


def model(dbt, session):
    return create_manifest("linkage_files", dbt.ref("input_columns"), dbt.ref("input_settings"))
