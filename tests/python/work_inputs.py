"""Synthetic training records, and an independent implementation of DfT's design matrix."""

import numpy as np
import pandas as pd
from scipy.special import expit

from road_casualties.work.design import Pooling

POOLING = Pooling(force_minimum_records=100, level_minimum_records=30)
LEVELS = {
    "vehicle_type": [9, 9, 1, 19],
    "police_force": [46, 46, 42, 45],
    "collision_year": [2017, 2017, 2020],
    "day_of_week": [1, 2, 3],
    "sex_of_driver": [1, 2],
    "towing_and_articulation": [0, 0, 4],
    "is_near_junction": [0, 1],
    "urban_or_rural_area": [1, 2],
    "collision_month": [1, 6],
}


def make_training_set(size=3000, seed=0):
    rng = np.random.default_rng(seed)
    vehicles = pd.DataFrame({name: rng.choice(levels, size) for name, levels in LEVELS.items()})
    vehicles["is_age_missing"] = (rng.random(size) < 0.05).astype(int)
    vehicles["age_of_driver"] = np.where(vehicles.is_age_missing, -1, rng.integers(17, 85, size))
    vehicles["collision_hour"] = rng.integers(0, 24, size)
    log_odds = (
        1.5 * (vehicles.vehicle_type == 19)
        + 0.8 * (vehicles.police_force == 42)
        + 0.5 * (vehicles.collision_year == 2020)
        - ((vehicles.age_of_driver - 42) / 30) ** 2
        - 0.7
    )
    return vehicles.assign(is_work=rng.random(size) < expit(log_odds), fold=np.arange(size) % 5)


def build_reference_design(training, vehicles=None):
    """Dummies, and natural cubic splines from patsy, which span the same space as Harrell's."""
    from patsy import dmatrix

    vehicles = training if vehicles is None else vehicles
    columns = []
    for name in ("age_of_driver", "collision_hour"):
        known = training.loc[training[name] >= 0, name]
        knots = known.quantile([0.05, 0.275, 0.5, 0.725, 0.95]).tolist()
        spline = "0 + cr(x, knots=k[1:-1], lower_bound=k[0], upper_bound=k[-1])"
        values = vehicles[name].where(vehicles[name] >= 0, known.median())
        columns += list(np.asarray(dmatrix(spline, {"x": values, "k": knots})).T[1:])
    for name in [*LEVELS, "is_age_missing"]:
        counts = training[name].value_counts().iloc[1:]
        minimum = 100 if name == "police_force" else 30
        columns += [vehicles[name] == level for level in counts.index[counts >= minimum]]
    return np.column_stack([np.ones(len(vehicles)), *columns])
