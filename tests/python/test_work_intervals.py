"""The variances behind the intervals, against enumeration and finite differences."""

from dataclasses import replace
from itertools import product

import duckdb
import numpy as np
import pandas as pd
import pytest
from harness import ROOT
from work_inputs import POOLING, make_training_set

from road_casualties.work.fit import fit_model
from road_casualties.work.predictors import EncodedPredictors
from road_casualties.work.variance import estimator
from road_casualties.work.variance.parameters import estimate_force_variance

FACTOR, FACTOR_ERROR = 0.4, 0.03
TRAINING = make_training_set()
# Three collisions; NaN marks a modelled journey. Force 1 has no training records.
VEHICLES = TRAINING.head(7).assign(
    collision_id=[1, 1, 1, 2, 2, 3, 3],
    vehicle_reference=[1, 2, 3, 1, 2, 1, 2],
    collision_year=[2017] * 5 + [2020] * 2,
    police_force=[42] * 5 + [1] * 2,
    unit_id=[1] * 5 + [2] * 2,
    recorded=[np.nan, np.nan, 0, 1, np.nan, np.nan, np.nan],
    is_adjusted=[True, False, False, False, False, True, False],
    listed_vehicle_type=9,
    severity_part=1,
    by_vehicle_type=[1, 1, 2, 1, 2, 2, 2],
)
CASUALTIES = pd.DataFrame(
    {
        "vehicle": [0, 0, 0, 1, 2, 3, 4, 5, 6],
        "casualty_class": [1, 2, 2, 3, 1, 1, 1, 2, 1],
        "recorded_severity": [1, 2, 3, 2, 3, 3, 2, 1, -1],
        "adjusted_serious": [0, 1, 0.3, 1, 0.1, 0.2, 1, 0, 0],
    }
)
WEIGHTS = {
    "all": np.ones(9),
    "killed": CASUALTIES.recorded_severity == 1,
    "ksi": CASUALTIES.recorded_severity.isin([1, 2]),
    "ksi_adjusted": (CASUALTIES.recorded_severity == 1) + CASUALTIES.adjusted_serious,
}


@pytest.fixture(scope="module")
def model():
    return fit_model(EncodedPredictors.encode(TRAINING), TRAINING.is_work.to_numpy(), POOLING)


def score_vehicles(model, factor=FACTOR, force_effect=0.0):
    log_odds = model.predict_log_odds(EncodedPredictors.encode(VEHICLES)) + force_effect * (
        VEHICLES.police_force == 1
    )
    vehicles = VEHICLES.assign(
        model_probability=1 / (1 + np.exp(-log_odds)),
        adjustment_factor=factor * VEHICLES.is_adjusted,
        is_modelled=VEHICLES.recorded.isna(),
    )
    final = vehicles.model_probability * (1 - vehicles.adjustment_factor)
    return vehicles.assign(work_probability=vehicles.recorded.fillna(final))


def compute_variances(model, vehicles=None):
    keys = VEHICLES.loc[CASUALTIES.vehicle, ["collision_id", "vehicle_reference", "collision_year"]]
    casualties = CASUALTIES.join(keys.reset_index(drop=True)).assign(casualty_reference=range(9))
    units = {"unit_id": [1, 2], "police_force": [42, 1], "area_id": 1, "is_local": False}
    categories = {"breakdown": ["vehicle_type", "working_vehicle_type"], "category_order": 2}
    connection = duckdb.connect()
    table = estimator.VarianceEstimator(
        connection.from_df(score_vehicles(model) if vehicles is None else vehicles),
        connection.from_df(casualties),
        pd.DataFrame(units),
        pd.DataFrame(categories),
        pd.read_csv(ROOT / "seeds/codes/work_severities.csv"),
        model,
        pd.DataFrame({"adjustment_group": ["car"], "standard_error": [FACTOR_ERROR]}),
        pd.DataFrame({"vehicle_type": [9], "adjustment_group": ["car"]}),
    ).compute_variances()
    rows = table.to_pandas().query("collision_year.isna()")
    rows = rows.set_index(["measure", "breakdown", "category_order", "severity"])
    return rows.reindex(KEYS, fill_value=0)


def get_events(key, is_work):
    """Return whether each record counts if these vehicles were working."""
    measure, breakdown, category, _ = key
    collisions = VEHICLES.collision_id.to_numpy()
    if measure == "vehicles":
        return is_work
    if measure == "collisions":
        return np.isin(np.unique(collisions), collisions[is_work])
    if breakdown == "working_vehicle_type":
        is_work = is_work & (VEHICLES.by_vehicle_type.to_numpy() == category)
    vehicle, role = CASUALTIES.vehicle.to_numpy(), CASUALTIES.casualty_class.to_numpy()
    own, any_vehicle = is_work[vehicle], np.isin(collisions[vehicle], collisions[is_work])
    if breakdown == "who_is_hurt":
        roles = [own & (role == 1), own & (role == 2), role == 3, ~own & (role != 3)]
        return any_vehicle & roles[category - 1]
    return own if measure == "casualties_by_vehicle" else any_vehicle


def count_events(key, outcomes):
    """Return the weighted count of the records that count under every one of `outcomes`."""
    events = np.all([get_events(key, is_work) for is_work in outcomes], axis=0)
    return events @ np.asarray(WEIGHTS[key[-1]], float)[: len(events)]


OUTCOMES = np.array(list(product([False, True], repeat=7)))
KEYS = [
    ("vehicles", "all", 1, "all"),
    ("collisions", "all", 1, "all"),
    *product(["casualties_by_vehicle", "casualties_by_collision"], ["all"], [1], WEIGHTS),
    *product(["casualties_by_collision"], ["who_is_hurt"], [1, 2, 3, 4], WEIGHTS),
    *product(["casualties_by_collision"], ["working_vehicle_type"], [1, 2], WEIGHTS),
]


def get_outcome_probabilities(vehicles):
    probability = vehicles.work_probability.to_numpy()
    return np.where(OUTCOMES, probability, 1 - probability).prod(axis=1)


@pytest.fixture(scope="module")
def counts():
    return np.array([[count_events(key, [outcome]) for key in KEYS] for outcome in OUTCOMES])


@pytest.mark.parametrize("batch", [1, 100])
def test_estimates_and_bernoulli_variances_equal_those_over_every_outcome(
    model, counts, batch, monkeypatch
):
    monkeypatch.setattr(estimator, "BATCH_COLLISIONS", batch)
    rows, probabilities = (
        compute_variances(model).loc[KEYS],
        get_outcome_probabilities(score_vehicles(model)),
    )
    mean = probabilities @ counts
    certain_counts = [count_events(key, OUTCOMES[probabilities > 0]) for key in KEYS]
    assert list(rows.modelled_estimate) == pytest.approx(mean - certain_counts)
    assert list(rows.bernoulli_variance) == pytest.approx(probabilities @ (counts - mean) ** 2)


def test_model_variances_equal_those_from_finite_differences(model, counts):
    step = 1e-7

    def differentiate(vehicles):
        return (
            (get_outcome_probabilities(vehicles) - get_outcome_probabilities(score_vehicles(model)))
            @ counts
            / step
        )

    perturbations = np.eye(len(model.coefficients)) * step
    gradients = np.array(
        [
            differentiate(score_vehicles(replace(model, coefficients=model.coefficients + n)))
            for n in perturbations
        ]
    )
    expected = (
        np.diag(gradients.T @ model.covariance @ gradients)
        + (differentiate(score_vehicles(model, factor=FACTOR + step)) * FACTOR_ERROR) ** 2
        + differentiate(score_vehicles(model, force_effect=step)) ** 2
        * 2
        * estimate_force_variance(model)
    )
    assert list(compute_variances(model).loc[KEYS].model_variance) == pytest.approx(
        expected, rel=1e-3, abs=1e-9
    )


def test_where_every_purpose_is_recorded_the_counts_have_no_variance(model):
    is_work = np.array([True, False, False, True, True, False, False])
    rows = compute_variances(
        model, score_vehicles(model).assign(is_modelled=False, work_probability=is_work * 1.0)
    )
    assert not rows[["modelled_estimate", "bernoulli_variance", "model_variance"]].to_numpy().any()


def test_the_spread_of_forces_is_that_of_their_true_effects():
    training = make_training_set(30_000)
    model = fit_model(EncodedPredictors.encode(training), training.is_work.to_numpy(), POOLING)
    assert estimate_force_variance(model) == pytest.approx(np.var([0, 0.8, 0], ddof=1), rel=0.15)
