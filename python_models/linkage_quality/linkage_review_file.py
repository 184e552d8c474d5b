from road_casualties.linkage.review import write_requested_sheet


def model(dbt, session):
    return write_requested_sheet(dbt.ref("linkage_review_sample"), dbt.ref("linkage_settings"))
