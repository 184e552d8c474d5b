from road_casualties.linkage.clinical_map import select_map


def model(dbt, session):
    return select_map(dbt.ref("icd10_injury_severities"), dbt.ref("linkage_settings"))
