import numpy as np
import pytest
import statsmodels.api as sm
from work_inputs import POOLING, build_reference_design, make_training_set

from road_casualties.errors import UserError
from road_casualties.work import fit as fitting
from road_casualties.work.design import Term
from road_casualties.work.model import Model
from road_casualties.work.predictors import EncodedPredictors
from road_casualties.work.validation import (
    assign_group_folds,
    create_logistic_predictor,
    predict_out_of_fold,
)


def fit_training_set(training):
    return fitting.fit_model(
        EncodedPredictors.encode(training), training.is_work.to_numpy(), POOLING
    )


def predict_vehicles(model, vehicles):
    return model.predict(EncodedPredictors.encode(vehicles))


def fit_statsmodels(training):
    return sm.Logit(training.is_work.to_numpy(), build_reference_design(training)).fit(disp=False)


def get_treatment(model, predictor, level):
    return model.design.levels[Term(predictor, level)].treatment


def test_probabilities_and_standard_errors_agree_with_statsmodels():
    training = make_training_set()
    model, expected, records = (
        fit_training_set(training),
        fit_statsmodels(training),
        EncodedPredictors.encode(training),
    )
    assert predict_vehicles(model, training) == pytest.approx(expected.predict(), abs=1e-8)
    ours, theirs = (
        records.indicators @ model.design.get_basis_matrix(records),
        build_reference_design(training),
    )
    assert ((ours @ model.covariance) * ours).sum(1) == pytest.approx(
        ((theirs @ expected.cov_params()) * theirs).sum(1), rel=1e-6
    )


def test_the_age_curve_agrees_with_statsmodels():
    training = make_training_set()
    curves, expected = (
        fit_training_set(training).compute_curves().to_pandas(),
        fit_statsmodels(training),
    )
    ours = curves.set_index(["predictor", "value"]).loc["age_of_driver", 70]
    median = training.age_of_driver[training.age_of_driver >= 0].median()
    pair = build_reference_design(
        training, training.iloc[[0, 0]].assign(age_of_driver=[70, median])
    )
    contrast = expected.t_test(pair[0] - pair[1])
    assert list(ours) == pytest.approx([contrast.effect.item(), contrast.sd.item()], rel=1e-5)


def test_each_fold_is_predicted_by_a_fit_that_never_saw_it():
    training = make_training_set()
    records, is_work = EncodedPredictors.encode(training), training.is_work.to_numpy()
    predictor = create_logistic_predictor(fit_training_set(training), records, is_work, POOLING)
    probabilities = predict_out_of_fold(predictor, training.fold.to_numpy())
    for fold in range(5):
        rest, test = training[training.fold != fold], training[training.fold == fold]
        expected = fit_statsmodels(rest).predict(build_reference_design(rest, test))
        assert probabilities[test.index] == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize(
    ("predictor", "records", "expected"),
    [
        ("police_force", 99, "too_rare"),
        ("police_force", 100, "fitted"),
        ("vehicle_type", 29, "too_rare"),
        ("vehicle_type", 30, "fitted"),
    ],
)
def test_a_small_level_joins_the_reference(predictor, records, expected):
    training = make_training_set()
    training.loc[: records - 1, predictor] = 3
    assert get_treatment(fit_training_set(training), predictor, 3) == expected


@pytest.mark.parametrize(("work_count", "expected_share"), [(3, 3 / 12), (0, 1 / 13)])
def test_a_rare_missing_age_keeps_a_finite_coefficient(work_count, expected_share):
    training = make_training_set()
    missing = training.index[training.is_age_missing == 1]
    training = training.drop(missing[12:])
    training.loc[missing[:12], "is_work"] = np.arange(12) < work_count
    model = fit_training_set(training)
    assert get_treatment(model, "is_age_missing", 1) == "fitted"
    # At the optimum a level's mean probability is its share of work, with any pseudo-observation.
    rows = [*missing[:12], *missing[: int(work_count == 0)]]
    assert predict_vehicles(model, training.loc[rows]).mean() == pytest.approx(
        expected_share, abs=1e-5
    )


def test_missing_age_outlasts_a_level_that_is_collinear_with_it():
    training = make_training_set()
    training.loc[training.is_age_missing == 1, "sex_of_driver"] = -1
    model = fit_training_set(training)
    assert get_treatment(model, "is_age_missing", 1) == "fitted"
    assert get_treatment(model, "sex_of_driver", -1) == "collinear"


def test_force_neutral_log_odds_have_the_mean_of_the_force_effects():
    training = make_training_set()
    model = fit_training_set(training)
    by_force = [
        model.predict_log_odds(
            EncodedPredictors.encode(training.head(1).assign(police_force=force))
        )[0]
        for force in (42, 45, 46)
    ]
    expected = np.average(by_force, weights=training.police_force.value_counts().sort_index())
    shifts = model.get_force_neutral_shifts(np.array([42, 45, 46]))
    assert by_force + shifts == pytest.approx([expected] * 3)


def test_an_unseen_force_takes_the_reference_and_an_unseen_year_the_nearest():
    training = make_training_set()
    model = fit_training_set(training)
    for predictor, unseen, substitute in [
        ("police_force", 1, 46),
        ("collision_year", 2018, 2017),
        ("collision_year", 2019, 2020),
        ("collision_year", 2026, 2020),
    ]:
        first, second = (
            predict_vehicles(model, training.assign(**{predictor: v})) for v in (unseen, substitute)
        )
        assert (first == second).all()


def test_a_level_with_one_outcome_goes_to_its_limit_and_leaves_the_rest_alone():
    training = make_training_set()
    training.loc[:199, ["vehicle_type", "is_work"]] = [21, True]
    model = fit_training_set(training)
    assert get_treatment(model, "vehicle_type", 21) == "always_work"
    expected = sm.GLM(
        training.is_work, build_reference_design(training), sm.families.Binomial()
    ).fit(tol=1e-10)
    assert predict_vehicles(model, training) == pytest.approx(expected.predict(), abs=1e-6)


def test_levels_that_separate_only_together_lose_the_rarer_coefficient():
    training = make_training_set()
    # Articulated vehicles are lorries or at work, and rigid lorries are never at work.
    training.loc[:119, "vehicle_type"] = 21
    training.loc[:39, "is_work"] = False
    training.loc[40:139, "towing_and_articulation"] = 1
    training.loc[120:139, "is_work"] = True
    model = fit_training_set(training)
    assert get_treatment(model, "towing_and_articulation", 1) == "separated"
    assert np.abs(model.coefficients).max() < 10


def test_a_year_that_only_one_force_has_is_collinear():
    training = make_training_set()
    training.loc[:299, ["police_force", "collision_year"]] = [13, 2024]
    model = fit_training_set(training)
    assert get_treatment(model, "collision_year", 2024) == "collinear"
    assert predict_vehicles(model, training)[:300].sum() == pytest.approx(
        training.is_work[:300].sum()
    )


def test_one_force_one_year_one_hour_and_no_ages_can_be_fitted():
    training = make_training_set().assign(
        police_force=13, collision_year=2024, collision_hour=8, age_of_driver=-1, is_age_missing=1
    )
    assert predict_vehicles(fit_training_set(training), training).sum() == pytest.approx(
        training.is_work.sum()
    )
    assert assign_group_folds(training.police_force.to_numpy(), training.is_work.to_numpy()) is None


def test_groups_are_held_out_whole():
    groups = np.repeat(np.arange(7), 200)
    folds = assign_group_folds(groups, np.arange(1400) % 2 == 0)
    assert list(folds) == list(np.repeat([0, 1, 2, 3, 4, 0, 1], 200))


@pytest.mark.parametrize(("size", "work"), [(0, 0), (3000, 49)])
def test_too_small_a_training_set_stops_with_the_cause(size, work):
    with pytest.raises(UserError, match=f"training set has {work} work"):
        fit_training_set(make_training_set(size).assign(is_work=np.arange(size) < work))


@pytest.mark.parametrize("rule", ["vehicle_type == 19", "collision_hour > 11"])
def test_complete_separation_stops_with_the_cause(rule):
    training = make_training_set()
    with pytest.raises(UserError, match=r"converge.*separat"):
        fit_training_set(training.assign(is_work=training.eval(rule)))


def test_a_fit_that_runs_out_of_iterations_stops(monkeypatch):
    monkeypatch.setattr(fitting, "MAXIMUM_ITERATIONS", 0)
    monkeypatch.setattr(fitting, "MAXIMUM_BFGS_STEPS", 0)
    with pytest.raises(UserError, match="did not converge"):
        fit_training_set(make_training_set())


def test_a_model_survives_storage_as_a_table_in_any_order():
    training = make_training_set()
    model = fit_training_set(training)
    table = model.to_table()
    stored = Model.from_table(table.take(np.random.default_rng(0).permutation(len(table))))
    assert (predict_vehicles(stored, training) == predict_vehicles(model, training)).all()
    assert stored.covariance == pytest.approx(model.covariance)
