from road_casualties.areas.manifest import create_area_manifest
from road_casualties.inputs.directory import get_input_directory


def model(dbt, session):
    dbt.source("areas", "area_files")
    return create_area_manifest(get_input_directory())
