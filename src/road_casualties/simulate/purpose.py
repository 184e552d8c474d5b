"""The true model of journey purpose, and of what police record. docs/simulator.md states both."""

import numpy as np
import pandas as pd
from scipy.special import expit, logit

from .collisions import get_vehicle_parameters
from .sampling import Array, Random, draw_bernoulli, draw_categorical, load_table, map_codes

WORK, COMMUTING, EDUCATION, PERSONAL = range(4)
PURPOSES = ["work", "commuting", "education", "personal"]
CODES = {2011: np.array([1, 2, 3, 5]), 2024: np.array([1, 2, 7, 9])}
NOT_KNOWN = 6
NON_WORK_SHARES = {COMMUTING: 0.24, EDUCATION: 0.03, PERSONAL: 0.73}
ALWAYS_WORK_TYPES = [11, 17, 18, 20, 21]
TAXI, VAN = 8, 19
# Table 6 of DfT's note: Other / (Other + unknown), in forces that use Other.
OTHER_FACTORS = {
    1: 0.398,
    **dict.fromkeys([8, 9, 10], 0.42),
    **dict.fromkeys([2, 3, 4, 5, 23, 97], 0.478),
}
REMAINING_OTHER_FACTOR = 0.224
LAST_YEAR_OF_ACTIVE_OTHER = 2023
RECORDED_SHARES = {2011: 0.55, 2024: 0.45}
WORK_RECORDING_ODDS = 1.3
STRAY_OTHER_SHARE = 0.02


def add_purposes(
    rng: Random, collisions: pd.DataFrame, vehicles: pd.DataFrame, dft_assumptions: bool
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return the vehicles with their recorded purpose, and the truth about each."""
    size = len(vehicles)
    predictors = ["police_force", "collision_date", "collision_hour", "day_of_week"]
    collision_predictors = collisions[
        [*predictors, "junction_detail_historic", "urban_or_rural_area"]
    ]
    collision_predictors = collision_predictors.merge(load_table("forces"), how="left").take(
        vehicles["collision"].to_numpy()
    )
    journeys = pd.concat([vehicles, collision_predictors.reset_index(drop=True)], axis="columns")

    probability = compute_work_probability(journeys)
    purpose = np.where(
        draw_bernoulli(rng, probability, size), WORK, draw_categorical(rng, NON_WORK_SHARES, size)
    )
    is_2011_specification = (journeys["specification"] == 2011).to_numpy()
    omits_other = is_2011_specification & (journeys["uses_other"] == 0).to_numpy()
    if dft_assumptions:
        is_after_active_use = (journeys["collision_year"] > LAST_YEAR_OF_ACTIVE_OTHER).to_numpy()
        omits_other |= is_2011_specification & is_after_active_use
        recording_probability = _compute_mar_recording_probability(
            journeys, probability, purpose, is_2011_specification, omits_other
        )
    else:
        recording_probability = _compute_mnar_recording_probability(
            journeys, purpose, is_2011_specification, omits_other
        )
    code = np.where(is_2011_specification, CODES[2011][purpose], CODES[2024][purpose])
    code = np.where(draw_bernoulli(rng, recording_probability, size), code, NOT_KNOWN)

    vehicle_type = vehicles["vehicle_type"]
    is_work_by_rule = vehicle_type.isin(ALWAYS_WORK_TYPES) | (
        vehicle_type.isin([TAXI, VAN]) & (code == CODES[2011][COMMUTING])
    )
    truth = vehicles[["collision_index", "vehicle_reference"]].assign(
        journey_purpose=pd.Categorical.from_codes(purpose, pd.Index(PURPOSES)),
        is_work=purpose == WORK,
        is_work_after_rules=is_work_by_rule | (purpose == WORK),
        true_probability=probability.round(4),
    )
    details = _draw_vehicle_attributes(rng, vehicles, purpose == WORK)
    return vehicles.assign(journey_purpose_code=code, **details), truth


def compute_work_probability(journeys: pd.DataFrame) -> Array:
    """Return a logistic function of DfT's eleven predictors, and of nothing else."""
    age, hour = journeys["age_of_driver"], journeys["collision_hour"]
    log_odds = (
        logit(get_vehicle_parameters(journeys)["work_share"])
        + map_codes(journeys["sex_of_driver"], {1: 0.2, 2: -0.35}, 0.1)
        + np.where(age < 0, 0.2, 0.35 - 0.0018 * (age - 42) ** 2)
        + 0.45 * np.cos((hour - 10.5) * np.pi / 12)
        + 0.6 * journeys["towing_and_articulation"].between(1, 5)
        + map_codes(journeys["day_of_week"], {1: -0.85, 7: -0.6}, 0.15)
        + journeys["work_effect"]
        - 0.08 * journeys["junction_detail_historic"].between(1, 9)
        - 0.1 * journeys["collision_date"].dt.month.isin([8, 12])
        - 0.015 * (journeys["collision_year"] - 2020)
        + 0.1 * (journeys["urban_or_rural_area"] == 1)
    )
    return np.asarray(expit(log_odds - 0.1))


def _compute_mar_recording_probability(
    journeys: pd.DataFrame,
    probability: Array,
    purpose: Array,
    is_2011_specification: Array,
    omits_other: Array,
) -> Array:
    """Return missing-at-random (MAR) probabilities under which DfT's estimator is unbiased.

    DfT scales each unknown journey of a group by one factor. That is exact only if Other /
    (Other + unknown) is the same for every vehicle in the group, which fixes the recording rate.
    """
    factor = map_codes(journeys["vehicle_type"], OTHER_FACTORS, REMAINING_OTHER_FACTOR)
    other = (1 - probability) * NON_WORK_SHARES[PERSONAL]
    recording_probability = np.where(
        is_2011_specification, factor / (factor + other * (1 - factor)), RECORDED_SHARES[2024]
    )
    # Vans get no factor, so their work journeys must be missing as often as their other journeys.
    is_thinned = omits_other & (journeys["vehicle_type"] == VAN).to_numpy() & (purpose == WORK)
    recording_probability = np.where(
        is_thinned, recording_probability * (1 - NON_WORK_SHARES[PERSONAL]), recording_probability
    )
    return np.where(omits_other & (purpose == PERSONAL), 0, recording_probability)


def _compute_mnar_recording_probability(
    journeys: pd.DataFrame, purpose: Array, is_2011_specification: Array, omits_other: Array
) -> Array:
    """Return missing-not-at-random (MNAR) probabilities, which are higher for work journeys."""
    log_odds = (
        logit(np.where(is_2011_specification, RECORDED_SHARES[2011], RECORDED_SHARES[2024]))
        + journeys["recording_effect"].to_numpy()
        + np.log(WORK_RECORDING_ODDS) * (purpose == WORK)
        - 1.0 * (journeys["age_of_driver"].to_numpy() < 0)
    )
    return expit(log_odds) * np.where(omits_other & (purpose == PERSONAL), STRAY_OTHER_SHARE, 1)


def _draw_vehicle_attributes(
    rng: Random, vehicles: pd.DataFrame, is_work: Array
) -> dict[str, Array]:
    """Working vehicles are newer, larger and more often diesel: evidence that DfT does not use."""
    size = len(vehicles)
    median_engine_cc = get_vehicle_parameters(vehicles)["engine_cc"].to_numpy()
    has_vehicle_data = (median_engine_cc > 0) & draw_bernoulli(rng, 0.85, size)
    engine = median_engine_cc * rng.lognormal(0.1 * is_work, 0.22, size)
    diesel = np.select(
        [median_engine_cc < 1000, median_engine_cc > 1900, is_work], [0, 0.95, 0.6], 0.36
    )
    age = rng.gamma(2.5, np.where(is_work, 2.5, 3.5))
    decile = rng.integers(1, 11, size)
    return {
        "engine_capacity_cc": np.where(has_vehicle_data, engine.astype(int), -1),
        "propulsion_code": np.where(has_vehicle_data, 1 + draw_bernoulli(rng, diesel, size), -1),
        "age_of_vehicle": np.where(has_vehicle_data, age.astype(int), -1),
        "driver_imd_decile": np.where(vehicles["age_of_driver"] < 0, -1, decile),
    }
