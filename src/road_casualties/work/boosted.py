"""Our alternative to DfT's model: gradient boosting, on its predictors and some more."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from road_casualties.work.design import Design, Pooling, choose_design
from road_casualties.work.model import clip_probabilities
from road_casualties.work.predictors import MISSING, PREDICTORS, EncodedPredictors
from road_casualties.work.validation import Predictor

if TYPE_CHECKING:
    from sklearn.ensemble import HistGradientBoostingClassifier

# The columns of work_extra_predictors.
EXTRAS = (
    "manoeuvre",
    "engine_capacity_cc",
    "propulsion_code",
    "age_of_vehicle",
    "driver_imd_decile",
    "speed_limit",
    "first_road_class",
    "minute_of_day",
    "is_day_off",
    "first_point_of_impact",
    "passengers_hurt",
    "youngest_passenger_hurt",
)
UNORDERED = ("vehicle_type", "police_force")


@dataclass(frozen=True)
class BoostedModel:
    design: Design
    trees: HistGradientBoostingClassifier
    columns: list[str]

    def predict(self, vehicles: pd.DataFrame) -> np.ndarray:
        return clip_probabilities(
            self.trees.predict_proba(_build_features(vehicles, self.design)[self.columns])[:, 1]
        )


def fit_boosted_model(
    training: pd.DataFrame, is_work: np.ndarray, pooling: Pooling
) -> BoostedModel:
    design = choose_design(EncodedPredictors.encode(training).tabulate_outcomes(is_work), pooling)
    features = _build_features(training, design).dropna(axis="columns", how="all")
    # Most builds never need this module, which is slow to import.
    from sklearn.ensemble import HistGradientBoostingClassifier

    trees = HistGradientBoostingClassifier(
        categorical_features=[name for name in UNORDERED if name in features],
        learning_rate=0.04,
        max_iter=450,
        max_bins=64,
        max_leaf_nodes=24,
        max_features=0.25,
        l2_regularization=10,
        early_stopping=False,
        random_state=0,
    )
    # One thread, so that the trees are the same on any machine.
    with threadpool_limits(1):
        return BoostedModel(design, trees.fit(features, is_work), list(features.columns))


def create_predictor(training: pd.DataFrame, is_work: np.ndarray, pooling: Pooling) -> Predictor:
    def predict(train: np.ndarray, test: np.ndarray) -> np.ndarray:
        return fit_boosted_model(training[train], is_work[train], pooling).predict(training[test])

    return predict


def _build_features(vehicles: pd.DataFrame, design: Design) -> pd.DataFrame:
    """Small and unseen forces join the reference force, as they do in DfT's model."""
    features = vehicles[[*PREDICTORS, *EXTRAS]].astype(float)
    reference = next(
        term.level
        for term, level in design.levels.items()
        if term.predictor == "police_force" and level.treatment == "reference"
    )
    is_trained = features["police_force"].isin(design.get_trained_levels("police_force"))
    features["police_force"] = features["police_force"].where(is_trained, reference)
    return features.mask(features == MISSING)
