"""ICD-10 external causes: their national distribution, and each patient's code."""

from functools import cache

import numpy as np
import pandas as pd

from . import road_users as users
from .rates import ErrorRates
from .sampling import (
    Array,
    Random,
    draw_bernoulli,
    draw_categorical,
    draw_indices,
    format_numbers,
    load_table,
    map_codes,
)

# Share of traffic admissions that police recorded, with a motor vehicle as counterpart and without.
# DfT publishes the pair for cyclists. The next three pairs average to its 61%, 52% and 55%.
RECORDED_SHARES = {
    users.CYCLIST: (0.64, 0.04),
    users.PEDESTRIAN: (0.65, 0.42),
    users.MOTORCYCLIST: (0.67, 0.38),
    users.CAR: (0.62, 0.46),
    users.VAN: (0.62, 0.40),
    users.HEAVY: (0.62, 0.30),
    users.BUS: (0.50, 0.20),
    users.OTHER: (0.50, 0.20),
}
MISCODED_ROAD_USERS = {
    users.PEDESTRIAN: users.CYCLIST,
    users.CYCLIST: users.MOTORCYCLIST,
    users.MOTORCYCLIST: users.CYCLIST,
    users.CAR: users.VAN,
}
MISCODED_COUNTERPART_WEIGHTS = {2: 1, 3: 4, 4: 1, users.FIXED_OBJECT: 2, users.NO_COLLISION: 3}


@cache
def get_cause_distribution() -> pd.DataFrame:
    """Return each common code's share of admissions, and the share of those known to police."""
    distribution = load_table("causes")
    user, third, fourth = (distribution["code"].str[i].astype(int).to_numpy() for i in (1, 2, 3))
    user = np.where(user == 3, users.OTHER, user)
    is_vague = third == users.UNSPECIFIED
    is_traffic = np.select(
        [
            user == users.PEDESTRIAN,
            user == users.OTHER,
            is_vague,
            user <= users.MOTORCYCLIST,
        ],
        [
            np.where(is_vague, np.isin(fourth, [2, 3]), fourth == 1),
            distribution["code"].str.match(r"V8([3-6][0-3]|2[19]|7.|9[23])|V3.[5-79]"),
            np.isin(fourth, [4, 5, 6, 9]),
            fourth >= 4,
        ],
        fourth >= 5,
    )
    by_counterpart = np.isin(third, users.MOTOR_COUNTERPARTS) | (
        is_vague & np.where(user == users.PEDESTRIAN, fourth == 2, np.isin(fourth, [4, 5, 6]))
    )
    has_motor = np.where(
        user == users.OTHER, distribution["code"].str.match("V892|V821|V87[0-7]"), by_counterpart
    )
    with_motor, without_motor = map_codes(user, RECORDED_SHARES, (0, 0)).T
    return distribution[["code"]].assign(
        share=distribution["weight"] / distribution["weight"].sum(),
        user=user,
        is_traffic=is_traffic,
        has_motor=has_motor,
        known_share=np.where(has_motor, with_motor, without_motor) * is_traffic,
    )


def draw_cause_codes(rng: Random, people: pd.DataFrame, rates: ErrorRates) -> pd.Series:
    """Code each person's user, casualty_class and counterpart, with coding errors."""
    size = len(people)
    user, third = people["user"].to_numpy(), people["counterpart"].to_numpy()
    user = np.where(
        draw_bernoulli(rng, rates.road_user_miscoded, size),
        map_codes(user, MISCODED_ROAD_USERS, users.CAR),
        user,
    )
    third = np.where(
        draw_bernoulli(rng, rates.counterpart_miscoded, size),
        draw_categorical(rng, MISCODED_COUNTERPART_WEIGHTS, size),
        third,
    )
    is_passenger = (people["casualty_class"].to_numpy() == users.PASSENGER) ^ draw_bernoulli(
        rng, rates.role_miscoded, size
    )
    is_traffic = ~draw_bernoulli(rng, rates.coded_as_non_traffic, size)
    has_motor = np.isin(third, users.MOTOR_COUNTERPARTS) | (third == users.UNSPECIFIED)

    # A vague code leaves out the counterpart or, failing that, the role.
    is_vague = draw_bernoulli(rng, rates.cause_vague, size)
    lacks_counterpart = is_vague & draw_bernoulli(rng, 0.6, size)
    is_pedestrian = user == users.PEDESTRIAN
    lacks_counterpart |= is_pedestrian & np.isin(third, [0, users.FIXED_OBJECT, users.NO_COLLISION])
    third = np.where(lacks_counterpart, users.UNSPECIFIED, third)
    is_unspecified = third == users.UNSPECIFIED
    has_early_block = is_unspecified | (user <= users.MOTORCYCLIST)
    fourth = np.select(
        [
            is_pedestrian & is_unspecified,
            is_pedestrian,
            is_unspecified & ~has_motor,
            is_vague & ~lacks_counterpart,
        ],
        [
            2 * is_traffic + ~has_motor,
            is_traffic.astype(int),
            np.where(is_traffic, 9, 3),
            np.where(is_traffic, 9, np.where(has_early_block, 2, 3)),
        ],
        is_traffic * np.where(has_early_block, 4, 5) + is_passenger,
    )
    unknown_vehicle = np.where(is_traffic, 892, 890)
    return format_numbers(
        "V", np.where(user == users.OTHER, unknown_vehicle, 100 * user + 10 * third + fourth), 3
    )


def draw_unrecorded_causes(
    rng: Random, recorded_causes: pd.Series, admission_count: int
) -> pd.DataFrame:
    """Draw unrecorded patients' causes, so that all admissions follow the distribution."""
    distribution = get_cause_distribution()
    cells = [distribution["user"], distribution["is_traffic"], distribution["has_motor"]]
    # Each cell keeps its unrecorded share, divided among its codes in proportion to their deficit.
    deficit = (
        distribution["share"] * admission_count
        - distribution["code"].map(recorded_causes.value_counts()).fillna(0)
    ).clip(lower=0)
    deficit += distribution["share"] * 1e-6
    unrecorded_share = (
        (distribution["share"] * (1 - distribution["known_share"])).groupby(cells).transform("sum")
    )
    weights = unrecorded_share * deficit / deficit.groupby(cells).transform("sum")
    return distribution.take(
        draw_indices(rng, weights, max(0, admission_count - len(recorded_causes)))
    ).reset_index(drop=True)


def compute_admission_probabilities(
    base_probabilities: Array, user: Array, has_motor: Array, admission_count: float
) -> Array:
    """Scale the base hazards so that each cell has its share of `admission_count`."""
    distribution = get_cause_distribution()
    targets = (admission_count * distribution["share"] * distribution["known_share"]).groupby(
        [distribution["user"], distribution["has_motor"]]
    )
    hazard, probabilities = -np.log1p(-base_probabilities), np.zeros(len(base_probabilities))
    for (cell_user, cell_has_motor), shares in targets:
        rows = (user == cell_user) & (has_motor == cell_has_motor)
        levels, counts = np.unique(hazard[rows], return_counts=True)
        multipliers = np.geomspace(1e-3, 30, 400)
        expected = -np.expm1(-np.outer(multipliers, levels)) @ counts
        probabilities[rows] = -np.expm1(
            -hazard[rows] * np.interp(shares.sum(), expected, multipliers)
        )
    return probabilities
