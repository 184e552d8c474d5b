"""Draw first admissions: a sample of the recorded casualties, and unrecorded patients."""

import numpy as np
import pandas as pd

from . import road_users as users
from .addresses import draw_home_addresses
from .causes import compute_admission_probabilities, draw_cause_codes, draw_unrecorded_causes
from .clusters import draw_storm_patients, draw_unrecorded_passengers
from .gazetteer import Gazetteer
from .hospitals import LAST_ENGLISH_FORCE, assign_hospitals
from .rates import ErrorRates
from .sampling import (
    Array,
    Random,
    draw_bernoulli,
    draw_categorical,
    draw_indices,
    format_numbers,
    map_codes,
)
from .scenario import Scenario

# `compute_admission_probabilities` scales these to the national distribution of causes.
BASE_ADMISSION_PROBABILITIES = {users.FATAL: 0.2, users.SERIOUS: 0.5, users.SLIGHT: 0.04}
# Harm is a latent normal variable that determines length of stay and injury count. Its mean is 0
# for unrecorded patients. The mean for recorded ones is fitted to DfT's linkage rates by stay.
RECORDED_MEAN_HARM = 0.53
MEAN_HARM_BY_SEVERITY = {users.FATAL: 1.3, users.SERIOUS: 0.8, users.SLIGHT: -0.05}
MEDIAN_HOURS_TO_ADMISSION = 4.0
AGE_ERROR_WEIGHTS = {1: 66, 2: 14, 3: 6, 4: 3, 5: 5, 10: 6}


def draw_admissions(
    rng: Random,
    gazetteer: Gazetteer,
    casualties: pd.DataFrame,
    scenes: Array,
    addresses: Array,
    rates: ErrorRates,
    per_casualty: float,
    scenario: Scenario | None,
) -> pd.DataFrame:
    """Return first admissions in England. `casualty` is an index into `casualties`, or -1."""
    people = _impute_true_attributes(rng, casualties, addresses)
    has_catchments = scenario is not None and scenario.hospital_catchments
    if not has_catchments:
        people = people[people["police_force"].between(1, LAST_ENGLISH_FORCE)]
    admission_count = round(per_casualty * len(people))
    if admission_count == 0:
        return pd.DataFrame()
    base_probabilities = map_codes(
        people["casualty_severity"],
        BASE_ADMISSION_PROBABILITIES,
        BASE_ADMISSION_PROBABILITIES[users.SLIGHT],
    )
    has_motor = people["counterpart"].isin([*users.MOTOR_COUNTERPARTS, users.UNSPECIFIED])
    # The published rates are among traffic codes, so those miscoded as non-traffic are extra.
    adjusted_count = admission_count / max(1 - rates.coded_as_non_traffic, 0.5)
    probabilities = compute_admission_probabilities(
        base_probabilities, people["user"].to_numpy(), has_motor.to_numpy(), adjusted_count
    )

    recorded = people[draw_bernoulli(rng, probabilities, len(people))].reset_index(drop=True)
    harm = pd.Series(map_codes(recorded["casualty_severity"], MEAN_HARM_BY_SEVERITY, 0))
    recorded = recorded.assign(
        scene=recorded["casualty"],
        cause=draw_cause_codes(rng, recorded, rates),
        harm=harm - harm.mean() + RECORDED_MEAN_HARM + 0.9 * rng.normal(size=len(recorded)),
        dies=recorded["casualty_severity"] == users.FATAL,
        **_draw_age_and_sex_errors(rng, recorded, rates),
    )
    causes = draw_unrecorded_causes(rng, recorded["cause"], admission_count)
    unrecorded = _draw_unrecorded_patients(
        rng, gazetteer, people, base_probabilities, scenes, causes, rates
    )
    groups = [recorded.assign(cluster=""), unrecorded]
    if scenario and len(unrecorded):
        passengers, storm_patients = (
            unrecorded.sample(frac=share, random_state=rng, ignore_index=True)
            for share in (scenario.unrecorded_passenger_share, scenario.storm_patient_share)
        )
        groups += [
            draw_unrecorded_passengers(
                rng, gazetteer, people, base_probabilities, passengers, rates
            ),
            draw_storm_patients(rng, gazetteer, people, scenes, storm_patients),
        ]
    patients = pd.concat(groups, ignore_index=True)
    if has_catchments:
        patients = patients.assign(**assign_hospitals(rng, scenes[patients["scene"]]))
        patients = patients[patients["hospital_police_force"] <= LAST_ENGLISH_FORCE]
    else:
        patients["hospital_police_force"] = patients["police_force"]
        patients["provider"] = format_numbers("S", patients["police_force"].to_numpy(), 2)
    delay = _draw_admission_delays(rng, patients["collision_hour"].to_numpy(), rates)
    patients["admission_date"] = patients["collision_date"] + pd.to_timedelta(delay, unit="D")
    columns = ["casualty", "admission_date", "age", "sex", "address", "cause", "harm", "dies"]
    columns += ["police_force", "hospital_police_force", "provider", "cluster"]
    # Shuffled, so that neither row order nor identifiers leak the match status.
    return patients[columns].take(rng.permutation(len(patients))).reset_index(drop=True)


def _impute_true_attributes(
    rng: Random, casualties: pd.DataFrame, addresses: Array
) -> pd.DataFrame:
    """Return each casualty's true attributes, drawing those that the police record lacks."""
    size = len(casualties)
    user = users.get_road_user_group(casualties["casualty_type"])
    age, sex = casualties["age_of_casualty"], casualties["sex_of_casualty"]
    hour = casualties["collision_hour"]
    single_vehicle_counterpart = np.where(
        draw_bernoulli(
            rng, np.where(user <= users.MOTORCYCLIST, 0.2, 0.7) * (user != users.BUS), size
        ),
        users.FIXED_OBJECT,
        users.NO_COLLISION,
    )
    other_type = casualties["other_vehicle_type"]
    copied_columns = ["collision_date", "police_force", "casualty_class", "casualty_severity"]
    return casualties[copied_columns].assign(
        casualty=np.arange(size),
        user=user,
        counterpart=np.where(
            other_type.isna(), single_vehicle_counterpart, users.get_counterpart_code(other_type)
        ),
        collision_hour=hour.where(hour >= 0, rng.integers(0, 24, size)),
        age=age.where(age >= 0, rng.integers(5, 80, size)),
        sex=sex.where(sex.isin([1, 2]), rng.integers(1, 3, size)),
        address=addresses,
    )


def _draw_age_and_sex_errors(
    rng: Random, recorded: pd.DataFrame, rates: ErrorRates
) -> dict[str, Array]:
    """The police record is fixed, so errors on either side are applied to the hospital record."""
    size, age, sex = len(recorded), recorded["age"].to_numpy(), recorded["sex"].to_numpy()
    error = draw_categorical(rng, AGE_ERROR_WEIGHTS, size) * draw_bernoulli(
        rng, rates.age_wrong, size
    )
    is_younger = draw_bernoulli(rng, 0.5, size) & (error <= age)
    return {
        "age": np.where(is_younger, age - error, age + error),
        "sex": np.where(draw_bernoulli(rng, rates.sex_wrong, size), 3 - sex, sex),
    }


def _draw_unrecorded_patients(
    rng: Random,
    gazetteer: Gazetteer,
    people: pd.DataFrame,
    base_probabilities: Array,
    scenes: Array,
    causes: pd.DataFrame,
    rates: ErrorRates,
) -> pd.DataFrame:
    """Copy age and sex, location, and hour from three donor casualties of the same road user."""
    size, user = len(causes), causes["user"].to_numpy()
    donors = np.zeros((3, size), int)
    for group in np.unique(user):
        # Weights stay positive, because a small input may have no casualty in this group.
        weights = base_probabilities * np.where(people["user"] == group, 1, 1e-4)
        rows = user == group
        donors[:, rows] = draw_indices(rng, weights, 3 * rows.sum()).reshape(3, -1)
    demographic_donor, location_donor = (
        people.take(rows).reset_index(drop=True) for rows in donors[:2]
    )
    days = people["collision_date"].to_numpy()[rng.integers(0, len(people), size)]

    # A companion was in a recorded collision, and shares its date and a casualty's address.
    is_companion = draw_bernoulli(rng, rates.unrecorded_companion, size)
    homes = draw_home_addresses(rng, gazetteer, scenes[location_donor["casualty"]], user)
    hours = people["collision_hour"].to_numpy()[donors[2]]
    harm = rng.normal(size=size)
    return pd.DataFrame(
        {
            "casualty": -1,
            "cluster": "",
            "scene": location_donor["casualty"],
            "police_force": location_donor["police_force"],
            "collision_date": np.where(is_companion, location_donor["collision_date"], days),
            "collision_hour": np.where(is_companion, location_donor["collision_hour"], hours),
            "age": (demographic_donor["age"] + rng.integers(-3, 4, size)).abs(),
            "sex": demographic_donor["sex"],
            "address": np.where(is_companion, location_donor["address"], homes),
            "cause": causes["code"],
            "harm": harm,
            "dies": draw_bernoulli(rng, 0.03 * (harm > 1), size),
        }
    )


def _draw_admission_delays(rng: Random, hour: Array, rates: ErrorRates) -> Array:
    """Return days from collision to admission. Evening collisions are admitted after midnight."""
    size = len(hour)
    delay_hours = rng.lognormal(np.log(MEDIAN_HOURS_TO_ADMISSION), 0.55, size).clip(max=23)
    delay_days = (hour + rng.random(size) + delay_hours) // 24
    return np.where(
        draw_bernoulli(rng, rates.admitted_late, size), 1 + rng.geometric(0.4, size), delay_days
    )
