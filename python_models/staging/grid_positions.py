from road_casualties.inputs.grid import add_latitude_and_longitude


def model(dbt, session):
    return add_latitude_and_longitude(
        dbt.ref("collision_rows")
        .filter("latitude is null and easting is not null and northing is not null")
        .select("easting, northing")
        .distinct()
        .to_arrow_table()
    )
