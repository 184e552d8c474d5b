"""Draw the casualties of simulated collisions."""

import numpy as np
import pandas as pd

from . import road_users as users
from .collisions import draw_sex, get_vehicle_parameters
from .sampling import Array, Random, draw_bernoulli, draw_categorical, rank_within_groups

PEDESTRIAN_SEVERITY = {"serious_share": 0.29, "fatal_share": 0.02}
# Share of serious casualties recorded as serious without injury-based reporting.
RECORDED_SERIOUS_SHARE = 0.7


def draw_casualties(rng: Random, collisions: pd.DataFrame, vehicles: pd.DataFrame) -> pd.DataFrame:
    parameters = get_vehicle_parameters(vehicles)
    vehicle, role = _draw_casualty_roles(rng, collisions, vehicles, parameters)
    size = len(vehicle)
    casualty_vehicles = vehicles.take(vehicle).reset_index(drop=True)
    collision, driver_age = (
        casualty_vehicles["collision"].to_numpy(),
        casualty_vehicles["age_of_driver"].to_numpy(),
    )

    # A passenger's age is near the driver's, a child's, or drawn from the population.
    population_age = np.minimum(rng.gamma(2.4, 15.5, size), rng.integers(80, 99, size)).astype(int)
    peer_age = (driver_age + np.round(rng.normal(0, 3, size))).clip(0, 98).astype(int)
    age = np.select(
        [
            (role == users.DRIVER) & (driver_age > 0),
            role == users.DRIVER,
            (role == users.PASSENGER)
            & (driver_age > 0)
            & draw_bernoulli(rng, users.PASSENGER_PEER_SHARE, size),
            draw_bernoulli(rng, 0.17, size),
        ],
        [driver_age, population_age.clip(min=17), peer_age, rng.integers(0, 16, size)],
        population_age,
    )
    has_driver_sex = (role == users.DRIVER) & (casualty_vehicles["sex_of_driver"] < 3)
    sex = draw_sex(rng, np.where(role == users.PASSENGER, users.PASSENGER_MALE_SHARE, 0.57))

    is_pedestrian = role == users.PEDESTRIAN_CLASS
    serious, fatal = (
        np.where(is_pedestrian, share, parameters[name].to_numpy()[vehicle])
        for name, share in PEDESTRIAN_SEVERITY.items()
    )
    injury_based = collisions["collision_injury_based"].to_numpy()[collision]
    recorded = serious * np.where(injury_based, 1, RECORDED_SERIOUS_SHARE)
    uniform_draw = rng.random(size)
    severity = np.select(
        [uniform_draw < fatal, uniform_draw < fatal + recorded], [1, 2], users.SLIGHT
    )
    underrecording_probability = np.round((serious - recorded) / (1 - fatal - recorded), 5)
    adjusted = np.select(
        [severity == users.SERIOUS, severity == users.SLIGHT], [1, underrecording_probability], 0
    )
    return casualty_vehicles[
        ["collision", "collision_index", "collision_year", "vehicle_reference"]
    ].assign(
        casualty_reference=rank_within_groups(collision) + 1,
        casualty_class=role,
        sex_of_casualty=np.where(has_driver_sex, casualty_vehicles["sex_of_driver"], sex),
        age_of_casualty=np.where(draw_bernoulli(rng, 0.015, size), -1, age),
        casualty_severity=severity,
        casualty_type=np.where(is_pedestrian, 0, casualty_vehicles["vehicle_type"]),
        casualty_imd_decile=draw_categorical(
            rng, {decile: 14 - 0.7 * decile for decile in range(1, 11)}, size
        ),
        casualty_injury_based=injury_based,
        casualty_adjusted_severity_serious=adjusted,
        casualty_adjusted_severity_slight=np.round((severity != users.FATAL) - adjusted, 5),
    )


def _draw_casualty_roles(
    rng: Random, collisions: pd.DataFrame, vehicles: pd.DataFrame, parameters: pd.DataFrame
) -> tuple[Array, Array]:
    """Return each casualty's vehicle index and class. Every collision has at least one."""
    size, collision = len(vehicles), vehicles["collision"].to_numpy()
    first = np.flatnonzero(vehicles["vehicle_reference"] == 1)
    is_single_vehicle = collisions["number_of_vehicles"].to_numpy() == 1
    has_pedestrian = draw_bernoulli(rng, np.where(is_single_vehicle, 0.54, 0.02), len(first))
    pedestrians = np.zeros(size, int)
    pedestrians[first] = has_pedestrian * (1 + draw_bernoulli(rng, 0.04, len(first)))

    # Occupants are seldom injured in a collision with a pedestrian or a rider.
    risk = parameters["driver_hurt"].to_numpy()
    has_rider = np.maximum.reduceat(risk, first) > 0.5
    risk_multiplier = np.where((has_pedestrian | has_rider)[collision] & (risk < 0.5), 0.04, 1.18)
    drivers = draw_bernoulli(rng, np.where(risk < 0.5, risk * risk_multiplier, risk), size).astype(
        int
    )
    passengers = rng.poisson(
        parameters["passengers_hurt"].to_numpy() * risk_multiplier * rng.gamma(0.6, 1.7, size)
    )
    has_no_casualty = np.add.reduceat(drivers + passengers + pedestrians, first) == 0
    highest_risk_vehicle = np.lexsort((-risk * rng.uniform(0.5, 1, size), collision))[first]
    drivers[highest_risk_vehicle[has_no_casualty]] = 1

    counts = np.column_stack([drivers, passengers, pedestrians]).ravel()
    vehicle, role = np.divmod(np.repeat(np.arange(3 * size), counts), 3)
    return vehicle, role + 1
