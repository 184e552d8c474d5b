"""Synthetic hospitals, whose catchments cross police force and national borders."""

from functools import cache

import numpy as np
import pandas as pd
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist

from .gazetteer import to_grid_points
from .sampling import Array, Random, load_table

LAST_ENGLISH_FORCE = 55
HOSPITAL_COUNT = 200
CANDIDATE_HOSPITAL_COUNT = 4
# Standard deviation of log travel time at a given straight-line distance.
TRAVEL_TIME_SIGMA = 0.3
# Powys has no district general hospital, so many of its patients are admitted in England.
POWYS = "W06000023"


@cache
def locate_hospitals() -> pd.DataFrame:
    """Return district centres, selected greedily to minimise the mean distance from a collision."""
    districts = load_table("districts")
    points, weights = to_grid_points(districts), districts["weight"].to_numpy()
    km = cdist(points, points)
    km[districts["ons_district"] == POWYS] = np.inf
    nearest_km, selected = np.full(len(points), np.inf), []
    for _ in range(HOSPITAL_COUNT):
        selected.append(np.argmin((np.minimum(km, nearest_km) * weights).sum(axis=1)))
        nearest_km = np.minimum(nearest_km, km[selected[-1]])
    return districts.take(selected).assign(
        provider=["S" + np.base_repr(index, 36).zfill(2) for index in range(HOSPITAL_COUNT)]
    )


def assign_hospitals(rng: Random, scenes: Array) -> dict[str, Array]:
    """Return the provider and police force of the hospital with the shortest travel time."""
    hospitals = locate_hospitals()
    km, candidates = KDTree(to_grid_points(hospitals)).query(scenes, CANDIDATE_HOSPITAL_COUNT)
    travel_time = km * rng.lognormal(0, TRAVEL_TIME_SIGMA, km.shape)
    index = candidates[np.arange(len(scenes)), travel_time.argmin(axis=1)]
    return {
        "provider": hospitals["provider"].to_numpy()[index],
        "hospital_police_force": hospitals["police_force"].to_numpy()[index],
    }
