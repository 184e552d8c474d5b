"""Unrecorded patients who are correlated in time and space with a recorded collision."""

import numpy as np
import pandas as pd

from . import road_users as users
from .addresses import draw_alternative_addresses, draw_home_addresses
from .causes import draw_cause_codes
from .gazetteer import Gazetteer
from .rates import ErrorRates
from .sampling import Array, Random, draw_bernoulli, draw_indices

PASSENGER_CLUSTER, STORM_CLUSTER = "passenger", "storm"
CLUSTERS = (PASSENGER_CLUSTER, STORM_CLUSTER)
PATIENTS_PER_STORM = 3
STORM_SIGMA_KM = 3.0
STORM_SIGMA_HOURS = 2.0


def draw_unrecorded_passengers(
    rng: Random,
    gazetteer: Gazetteer,
    people: pd.DataFrame,
    severity_weights: Array,
    templates: pd.DataFrame,
    rates: ErrorRates,
) -> pd.DataFrame:
    """Turn each row of `templates` into a passenger in a recorded casualty's car or van.

    The passenger left the scene, or seemed uninjured, so the police record omits them.
    """
    weights = severity_weights * people["user"].isin([users.CAR, users.VAN]).to_numpy()
    size = len(templates) if weights.any() else 0
    occupants = people.take(draw_indices(rng, weights, size)).reset_index(drop=True)
    patients = templates.head(size)
    peer_age = (occupants["age"] + np.round(rng.normal(0, 3, size))).clip(0, 98).astype(int)
    lives_elsewhere = ~draw_bernoulli(rng, rates.shares_home, size)
    return patients.assign(
        cluster=PASSENGER_CLUSTER,
        scene=occupants["casualty"],
        police_force=occupants["police_force"],
        collision_date=occupants["collision_date"],
        collision_hour=occupants["collision_hour"],
        age=patients["age"].mask(draw_bernoulli(rng, users.PASSENGER_PEER_SHARE, size), peer_age),
        sex=np.where(draw_bernoulli(rng, users.PASSENGER_MALE_SHARE, size), 1, 2),
        address=draw_alternative_addresses(
            rng, gazetteer, occupants["address"].to_numpy(), lives_elsewhere
        ),
        cause=draw_cause_codes(rng, occupants.assign(casualty_class=users.PASSENGER), rates),
    )


def draw_storm_patients(
    rng: Random, gazetteer: Gazetteer, people: pd.DataFrame, scenes: Array, templates: pd.DataFrame
) -> pd.DataFrame:
    """Move each row of `templates` to a separate incident near a recorded one, on the same day.

    Local weather causes both. Recorded collisions are fixed, so each storm is centred on one.
    """
    size = len(templates)
    storms = rng.integers(0, len(people), size // PATIENTS_PER_STORM + 1)
    centres = people.take(rng.choice(storms, size)).reset_index(drop=True)
    points = scenes[centres["casualty"]] + rng.normal(0, STORM_SIGMA_KM, (size, 2))
    hours = centres["collision_hour"] + np.round(rng.normal(0, STORM_SIGMA_HOURS, size))
    user = templates["cause"].str[1].astype(int).to_numpy()
    return templates.assign(
        cluster=STORM_CLUSTER,
        scene=centres["casualty"],
        police_force=centres["police_force"],
        collision_date=centres["collision_date"],
        collision_hour=hours.clip(0, 23).astype(int),
        address=draw_home_addresses(rng, gazetteer, points, user),
    )
