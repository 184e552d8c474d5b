"""Write simulated STATS19 tables in each of DfT's layouts."""

import re
from pathlib import Path

import numpy as np
import pandas as pd

from .collisions import SPECIFICATION_CHANGE_YEAR
from .csv_files import to_text_table, write_table
from .gazetteer import to_grid_points
from .purpose import NOT_KNOWN
from .sampling import format_numbers, load_table
from .stats19 import Stats19

CAMEL_CASE, ACCIDENT_INDEX, CURRENT = "camel_case", "accident_index", "current"
CURRENT_COLUMN_NAMES = {
    "accident_index": "collision_index",
    "accident_year": "collision_year",
    "accident_reference": "collision_ref_no",
    "accident_severity": "collision_severity",
    "1st_road_class": "first_road_class",
}
# Each 2011 code's 2024 equivalent, where it differs.
CONVERSIONS = {
    "junction_detail": {1: 0, 2: 0, 3: 13, 5: 0, 6: 16, 7: 17, 8: 18, 9: 19},
    "vehicle_manoeuvre": {16: 19, 17: 19, 18: 19},
    "journey_purpose_of_driver": {3: 7, 5: NOT_KNOWN},
}
AGE_BAND_UPPER_BOUNDS = [5, 10, 15, 20, 25, 35, 45, 55, 65, 75]


def normalise_column_name(header: str) -> str:
    """Return the current name of a column of any layout."""
    name = re.sub(r"[^a-z0-9]+", "_", header.lower()).strip("_")
    return CURRENT_COLUMN_NAMES.get(name, name)


def assign_layouts(years: list[int]) -> dict[int, str]:
    """Give the first fifth of the years the oldest layout, and the second fifth the next."""
    step = round(len(years) / 5)
    layouts = [CAMEL_CASE] * step + [ACCIDENT_INDEX] * step + [CURRENT] * len(years)
    return {
        year: layout if year < SPECIFICATION_CHANGE_YEAR else CURRENT
        for year, layout in zip(years, layouts, strict=False)
    }


def write_stats19(records: Stats19, year: int, layout: str, directory: Path) -> None:
    """Columns that the simulator does not model hold -1, DfT's code for a missing value."""
    collisions, vehicles, casualties = records.collisions, records.vehicles, records.casualties
    metres = np.round(to_grid_points(collisions) * 1000).astype(int)
    day, days = pd.factorize(collisions["collision_date"])
    frames = {
        "collision": collisions.assign(
            location_easting_osgr=metres[:, 0],
            location_northing_osgr=metres[:, 1],
            date=pd.DatetimeIndex(days).strftime("%d/%m/%Y").take(day),
            time=format_numbers("", collisions["collision_hour"].to_numpy(), 2)
            + format_numbers(":", collisions["collision_minute"].to_numpy(), 2),
            local_authority_highway_current=collisions["local_authority_highway"],
        ),
        "vehicle": vehicles.assign(
            journey_purpose_of_driver_historic=vehicles["journey_purpose_code"],
            age_band_of_driver=_compute_age_bands(vehicles["age_of_driver"]),
        ),
        "casualty": casualties.assign(
            age_band_of_casualty=_compute_age_bands(casualties["age_of_casualty"])
        ),
    }
    headers = load_table("layouts").set_index(["layout", "table"])["columns"]
    for name, frame in frames.items():
        header = headers[layout, name].split()
        frame = _convert_to_layout(frame, layout).assign(
            collision_ref_no=frame["collision_index"].str[4:]
        )
        rows = to_text_table(
            frame, [normalise_column_name(column) for column in header], fill_value="-1"
        )
        write_table(rows.rename_columns(header), directory / f"simulated-{name}-{year}.csv")


def _convert_to_layout(frame: pd.DataFrame, layout: str) -> pd.DataFrame:
    """The current layout converts old codes, and keeps the originals only for old records."""
    frame = frame.copy(deep=False)
    for name, conversion in CONVERSIONS.items():
        historic = f"{name}_historic"
        if historic in frame and layout == CURRENT:
            frame[name] = frame[historic].replace(conversion)
            frame[historic] = frame[historic].where(frame["specification"] == 2011, -1)
        elif historic in frame:
            frame[name] = frame[historic]
    return frame


def _compute_age_bands(age: pd.Series) -> pd.Series:
    return age.where(age < 0, np.searchsorted(AGE_BAND_UPPER_BOUNDS, age) + 1)
