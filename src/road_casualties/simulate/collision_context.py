"""Join each casualty to the collision and vehicle attributes that determine an admission."""

import duckdb
import pandas as pd

# A pedestrian's counterpart is the vehicle that struck them. Anyone else's is the first other one.
COLLISION_CONTEXT_SQL = """
    select
        casualties.*,
        collisions.collision_date,
        collisions.collision_hour,
        collisions.police_force,
        collisions.latitude,
        collisions.longitude,
        others.other_vehicle_type
    from casualties
    inner join collisions using (collision_index)
    left join (
        select
            collision_index,
            casualties.vehicle_reference,
            casualty_reference,
            arg_min(vehicle_type, vehicles.vehicle_reference) as other_vehicle_type
        from casualties
        inner join vehicles using (collision_index)
        where (casualties.vehicle_reference = vehicles.vehicle_reference) = (casualty_class = 3)
        group by all
    ) as others using (collision_index, vehicle_reference, casualty_reference)
    order by collision_index, vehicle_reference, casualty_reference
"""


def join_collision_context(
    collisions: pd.DataFrame, vehicles: pd.DataFrame, casualties: pd.DataFrame
) -> pd.DataFrame:
    """Add each simulated casualty's date, hour, force, position and counterpart, in key order."""
    with duckdb.connect() as connection:
        connection.register("collisions", collisions)
        connection.register("vehicles", vehicles)
        connection.register("casualties", casualties)
        frame = connection.sql(COLLISION_CONTEXT_SQL).to_arrow_table().to_pandas()
    return frame.assign(lsoa_of_casualty=pd.Series(None, frame.index, "str"), lacks_home=False)
