"""The estimated parameters, their covariance, and each vehicle's gradient with respect to them."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from scipy import linalg, sparse

from road_casualties.work.design import Term
from road_casualties.work.model import Model
from road_casualties.work.predictors import BLOCK_INDEX, CATEGORIES, EncodedPredictors

# A level with fewer training records than this is sparse.
SPARSE_LEVEL_RECORDS = 100


@dataclass(frozen=True)
class Gradients:
    """A Jacobian. Columns that most rows fill, such as the splines, are summed faster if dense."""

    dense_columns: np.ndarray
    dense: np.ndarray
    sparse_part: sparse.csr_array

    def combine_rows(self, weights: sparse.csr_array) -> Self:
        """Return the gradients of the linear combinations in the rows of `weights`."""
        return type(self)(self.dense_columns, weights @ self.dense, weights @ self.sparse_part)


@dataclass(frozen=True)
class Parameters:
    """The coefficients, the adjustment factors, and an effect for each force that has none."""

    model: Model
    # Indexed by vehicle type: the adjustment factor's index, or -1 for none.
    factor_indexes: pd.Series
    factor_count: int
    unseen_forces: np.ndarray
    covariance: np.ndarray

    @classmethod
    def from_tables(
        cls, model: Model, factors: pd.DataFrame, vehicle_types: pd.DataFrame, forces: np.ndarray
    ) -> Self:
        factors = factors.sort_values("adjustment_group")
        groups = pd.Index(factors["adjustment_group"])
        factor_indexes = pd.Series(
            groups.get_indexer(pd.Index(vehicle_types["adjustment_group"])),
            vehicle_types["vehicle_type"],
        )
        unseen_forces = np.setdiff1d(forces, model.design.get_trained_levels("police_force"))
        # Such a force is given the reference force's effect. Its error is the difference between
        # two forces' effects, and the reference force's half of that is common to them all.
        force_covariance = estimate_force_variance(model) * (np.eye(len(unseen_forces)) + 1)
        factor_covariance = np.diag(factors["standard_error"].to_numpy() ** 2)
        covariance = linalg.block_diag(model.covariance, factor_covariance, force_covariance)
        return cls(model, factor_indexes, len(factors), unseen_forces, covariance)

    def compute_gradients(self, vehicles: pd.DataFrame, predictors: EncodedPredictors) -> Gradients:
        """Return the gradient of each modelled vehicle's final probability."""
        probability = vehicles["model_probability"].to_numpy()
        derivative = (
            probability * (1 - probability) * (1 - vehicles["adjustment_factor"].to_numpy())
        )
        basis_matrix = self.model.design.get_basis_matrix(predictors)
        nonzero_counts = (predictors.indicators.T @ np.ones(len(predictors))) @ (basis_matrix != 0)
        is_dense = nonzero_counts > len(predictors) / 4
        dense = predictors.indicators @ np.ascontiguousarray(basis_matrix[:, is_dense])
        design = predictors.indicators @ sparse.csr_array(basis_matrix * ~is_dense)
        design.data *= np.repeat(derivative, np.diff(design.indptr))
        factors = self.factor_indexes.reindex(vehicles["listed_vehicle_type"]).to_numpy()
        factors = np.where(vehicles["is_adjusted"], factors, -1)
        forces = pd.Index(self.unseen_forces).get_indexer(vehicles["police_force"])
        blocks = [
            design,
            create_selection_matrix(factors, -probability, self.factor_count),
            create_selection_matrix(forces, derivative, len(self.unseen_forces)),
        ]
        sparse_part = sparse.hstack(blocks, format="csr")
        return Gradients(np.flatnonzero(is_dense), dense * derivative[:, None], sparse_part)

    def has_sparse_level(self, predictors: EncodedPredictors) -> np.ndarray:
        """Whether the model saw few or no training records at any of a vehicle's levels."""
        sparse_counts = np.zeros(predictors.spans[-1].stop)
        for name in CATEGORIES:
            common_levels = [
                term.level
                for term, level in self.model.design.levels.items()
                if term.predictor == name and level.records >= SPARSE_LEVEL_RECORDS
            ]
            span = predictors.spans[BLOCK_INDEX[name]]
            sparse_counts[span] += ~np.isin(predictors.values[name], common_levels)
        return predictors.indicators @ sparse_counts > 0


def estimate_force_variance(model: Model) -> float:
    """Return the variance of the fitted force effects, less their sampling variance."""
    fitted = [
        i
        for i, term in enumerate(model.design.terms)
        if term == Term("police_force", term.level) and model.covariance[i, i] > 0
    ]
    if not fitted:
        return 0.0
    effects = np.append(model.coefficients[fitted], 0)
    covariance = model.covariance[np.ix_(fitted, fitted)]
    sampling_variance = (np.trace(covariance) - covariance.sum() / len(effects)) / len(fitted)
    return max(float(effects.var(ddof=1) - sampling_variance), 0.0)


def create_selection_matrix(
    columns: np.ndarray, values: np.ndarray, column_count: int
) -> sparse.csr_array:
    """Return a matrix with `values[i]` at (i, `columns[i]`), and an empty row where that is -1."""
    is_present = columns >= 0
    row_starts = np.append(0, is_present.cumsum()).astype(np.int32)
    data = (values[is_present], columns[is_present].astype(np.int32), row_starts)
    return sparse.csr_array(data, shape=(len(columns), column_count))
