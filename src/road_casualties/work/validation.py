"""Out-of-sample probabilities: by five folds, and with whole forces or whole years held out."""

from collections.abc import Callable

import numpy as np

from road_casualties.work.design import Pooling
from road_casualties.work.fit import MINIMUM_PER_OUTCOME, refit_model
from road_casualties.work.model import Model
from road_casualties.work.predictors import EncodedPredictors

FOLDS = 5

# Given masks of the records to train on and to predict, returns the predictions.
Predictor = Callable[[np.ndarray, np.ndarray], np.ndarray]


def create_logistic_predictor(
    model: Model, records: EncodedPredictors, is_work: np.ndarray, pooling: Pooling
) -> Predictor:
    """Refits knots, pooling and coefficients. The full model only warm-starts the solver."""
    start = model.predict_log_odds(records)

    def predict(train: np.ndarray, test: np.ndarray) -> np.ndarray:
        part = refit_model(records.take(train), is_work[train], pooling, start[train])
        return part.predict(records.take(test))

    return predict


def predict_out_of_fold(predictor: Predictor, folds: np.ndarray) -> np.ndarray:
    """Predict each fold from all the others."""
    probabilities = np.empty(len(folds))
    for fold in np.unique(folds):
        test = folds == fold
        probabilities[test] = predictor(~test, test)
    return probabilities


def assign_group_folds(groups: np.ndarray, is_work: np.ndarray) -> np.ndarray | None:
    """Assign whole groups, largest first and round robin, to at most five folds.

    None where holding some fold out would leave too few training records, as with a single group.
    """
    _, positions, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    ranks = np.argsort(np.argsort(-sizes, kind="stable"))
    folds = (ranks % FOLDS)[positions]
    for outcome in (is_work, ~is_work):
        if outcome.sum() - np.bincount(folds, outcome).max() < MINIMUM_PER_OUTCOME:
            return None
    return folds
