"""Build a gazetteer from the staged postcodes, imputing the area codes that they lack."""

import duckdb
import pandas as pd
from scipy.spatial import KDTree

from .gazetteer import Gazetteer, compute_lsoa_centres, to_grid_points
from .sampling import load_table

LIVE_POSTCODES_SQL = """
    select
        rpad(left(postcode, -3), 4, ' ') || right(postcode, 3) as pcd,
        latitude,
        longitude,
        coalesce(lsoa11, lsoa21) as lsoa11,
        coalesce(lsoa21, lsoa11) as lsoa21,
        coalesce(local_authority, '') as district,
        police_force_area
    from staging.stg_postcodes
    where latitude is not null
        and not is_terminated
        and regexp_full_match(postcode, '[A-Z]{1,2}[0-9][A-Z0-9]?[0-9][A-Z]{2}')
        and regexp_matches(coalesce(lsoa11, lsoa21), '^[ESW]01')
    order by pcd
"""
LSOA_CENTRES_SQL = """
    select lsoa as "LSOACD", latitude, longitude, lsoa11 as lsoa11cd
    from staging.stg_lsoa_centres
    where regexp_matches(lsoa, '^[ESW]01') and latitude is not null and longitude is not null
    order by lsoa
"""


def build_gazetteer(connection: duckdb.DuckDBPyConnection, has_lsoa_centres: bool) -> Gazetteer:
    """Return the live postcodes of Great Britain."""
    postcodes = connection.sql(LIVE_POSTCODES_SQL).to_arrow_table().to_pandas()
    if postcodes.empty:
        raise ValueError(
            "postcodes has no live postcode in Great Britain with coordinates and an LSOA."
        )
    if postcodes["police_force_area"].isna().all():
        postcodes["police_force_area"] = _impute_force_areas(postcodes)
    if not has_lsoa_centres:
        return Gazetteer(postcodes, compute_lsoa_centres(postcodes))
    centres = connection.sql(LSOA_CENTRES_SQL).to_arrow_table().to_pandas()
    if postcodes["lsoa21"].equals(postcodes["lsoa11"]):
        postcodes["lsoa21"] = _impute_2021_lsoas(postcodes, centres)
    return Gazetteer(postcodes, centres)


def _impute_force_areas(postcodes: pd.DataFrame) -> pd.Series:
    """Give each local authority the force of the 2017 district nearest to its centre."""
    districts = load_table("districts").merge(load_table("forces"))
    area = postcodes["district"].where(postcodes["district"] != "", postcodes["lsoa11"])
    centres = postcodes[["latitude", "longitude"]].groupby(area).median()
    _, nearest = KDTree(to_grid_points(districts)).query(to_grid_points(centres))
    forces = pd.Series(districts["police_force_area"].array.take(nearest), centres.index)
    # A district whose code is unchanged since 2017 has a known force.
    forces.update(districts.set_index("ons_district")["police_force_area"])
    return area.map(forces)


def _impute_2021_lsoas(postcodes: pd.DataFrame, centres: pd.DataFrame) -> pd.Series:
    """Approximate 2021 codes: a postcode takes a new code if that LSOA's centre is its nearest."""
    _, nearest = KDTree(to_grid_points(centres)).query(to_grid_points(postcodes))
    is_new = ~centres["LSOACD"].isin(postcodes["lsoa11"].unique()).to_numpy()
    codes = pd.Series(centres["LSOACD"].array.take(nearest))
    return codes.where(is_new[nearest], postcodes["lsoa11"])
