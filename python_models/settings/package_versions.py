from road_casualties.versions import get_package_versions


def model(dbt, session):
    return get_package_versions()
