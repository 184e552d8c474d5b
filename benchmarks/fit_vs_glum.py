"""Design matrix, fit and five folds: ours, glum's and statsmodels', on a built training set.

The other libraries keep one design for all six fits, where we choose knots and pooling in each.
Their folds start from their full fit.

    python -m benchmarks.fit_vs_glum DATABASE [--skip-statsmodels]
"""

import argparse
import time
from collections.abc import Callable
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
import statsmodels.api as sm
from glum import GeneralizedLinearRegressor

from road_casualties.work.design import KNOT_QUANTILES, Pooling, Spline
from road_casualties.work.fit import TOLERANCE, fit_model
from road_casualties.work.predictors import CATEGORIES, MISSING, SPLINES, EncodedPredictors
from road_casualties.work.validation import create_logistic_predictor, predict_out_of_fold

# At our gradient tolerance, glum can stop a few millionths short of the other two.
MAXIMUM_DIFFERENCES = {"ours": 0, "glum": 1e-5, "statsmodels": 1e-6}
# The fitted probabilities, and each record's held-out probability.
Probabilities = tuple[np.ndarray, np.ndarray]


def fit_with_project(training: pd.DataFrame, pooling: Pooling) -> Probabilities:
    records, is_work = EncodedPredictors.encode(training), training["is_work"].to_numpy(bool)
    model = fit_model(records, is_work, pooling)
    predictor = create_logistic_predictor(model, records, is_work, pooling)
    return model.predict(records), predict_out_of_fold(predictor, training["fold"].to_numpy())


def build_reference_design(training: pd.DataFrame, pooling: Pooling) -> pd.DataFrame:
    """Spline columns, and categorical ones whose first level is the reference."""
    columns: dict[str, np.ndarray | pd.Categorical] = {}
    for name in SPLINES:
        values, positions = np.unique(training[name], return_inverse=True)
        median, *knots = training[name][training[name] != MISSING].quantile([0.5, *KNOT_QUANTILES])
        basis = Spline(tuple(knots), median).evaluate_basis(values)
        columns |= {f"{name}_{i}": column[positions] for i, column in enumerate(basis.T)}
    for name in CATEGORIES:
        counts = training[name].value_counts()
        is_force = name == "police_force"
        minimum = pooling.force_minimum_records if is_force else pooling.level_minimum_records
        kept = counts.index[counts >= minimum]
        if len(kept) > 1:
            codes = kept.get_indexer(pd.Index(training[name])).clip(min=0)
            columns[name] = pd.Categorical.from_codes(codes, kept)
    return pd.DataFrame(columns)


def fit_with_glum(training: pd.DataFrame, pooling: Pooling) -> Probabilities:
    design, is_work = build_reference_design(training, pooling), training["is_work"].to_numpy(float)

    def fit(rows: np.ndarray | slice, start: np.ndarray | None) -> GeneralizedLinearRegressor:
        regression = GeneralizedLinearRegressor(
            family="binomial",
            alpha=0,
            solver="irls-ls",
            drop_first=True,
            gradient_tol=TOLERANCE,
            start_params=start,
        )
        return regression.fit(design[rows], is_work[rows])

    full, held_out = fit(slice(None), None), np.empty(len(training))
    for fold in training["fold"].unique():
        test = (training["fold"] == fold).to_numpy()
        held_out[test] = fit(~test, np.append(full.intercept_, full.coef_)).predict(design[test])
    return full.predict(design), held_out


def fit_with_statsmodels(training: pd.DataFrame, pooling: Pooling) -> Probabilities:
    dummies = pd.get_dummies(build_reference_design(training, pooling), drop_first=True)
    design, is_work = sm.add_constant(dummies.to_numpy(float)), training["is_work"].to_numpy(float)
    full = sm.Logit(is_work, design, check_rank=False).fit(disp=False, tol=1e-6)
    held_out = np.empty(len(training))
    for fold in training["fold"].unique():
        test = (training["fold"] == fold).to_numpy()
        part = sm.Logit(is_work[~test], design[~test], check_rank=False)
        held_out[test] = part.fit(full.params, disp=False, tol=1e-6).predict(design[test])
    return full.predict(), held_out


def compare_fits(
    database: Path, include_statsmodels: bool = True, clock: Callable[[], float] = time.perf_counter
) -> dict[str, float]:
    """Seconds for `ours`, `glum` and `statsmodels`. Raises if their results differ."""
    with duckdb.connect(database, read_only=True) as connection:
        training = connection.sql("from driving_for_work.work_training_vehicles order by all").df()
        limits = "select work_force_minimum_records, work_level_minimum_records"
        pooling = Pooling(*connection.sql(f"{limits} from settings.work_settings").fetchall()[0])
    methods = {"ours": fit_with_project, "glum": fit_with_glum}
    if include_statsmodels:
        methods["statsmodels"] = fit_with_statsmodels
    seconds, results = {}, {}
    for name, method in methods.items():
        start = clock()
        results[name] = method(training, pooling)
        seconds[name] = clock() - start
        fitted, held_out = (
            np.abs(a - b) for a, b in zip(results[name], results["ours"], strict=True)
        )
        # A fold's own knots and pooling may move a few held-out probabilities.
        if fitted.max() > MAXIMUM_DIFFERENCES[name] or held_out.mean() > 1e-3:
            raise AssertionError(
                f"{name} differs from ours by up to {fitted.max():.1e} in the fit, and by"
                f" {held_out.mean():.1e} on average in the folds"
            )
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("database", type=Path)
    parser.add_argument("--skip-statsmodels", action="store_true")
    options = parser.parse_args()
    seconds = compare_fits(options.database, not options.skip_statsmodels)
    for name, duration in seconds.items():
        print(f"{name:12}{duration:7.1f} s{duration / seconds['ours']:7.1f}x")


if __name__ == "__main__":
    main()
