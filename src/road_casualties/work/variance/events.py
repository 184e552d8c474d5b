"""The uncertain events that estimates add up, and both sources of their error.

Every published figure is a weighted count of events of one kind. For weights w and probabilities p,
its Bernoulli variance is w'Cw, and by the delta method its model variance is (w'G) V (w'G)', where
G holds the gradients of p and V is the covariance of the parameters.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from road_casualties.work.predictors import EncodedPredictors
from road_casualties.work.variance.parameters import Gradients, Parameters, create_selection_matrix

# Both leave out events that are certain. A data test compares the first with the estimate from SQL.
VALUES = ("modelled_estimate", "sparse_level_estimate")


@dataclass(frozen=True)
class Events:
    """One row per event. `values` has the columns VALUES."""

    values: np.ndarray
    gradients: Gradients
    # C, or only its diagonal for independent events.
    covariance: sparse.csr_array | np.ndarray

    @property
    def is_uncertain(self) -> np.ndarray:
        return self.values[:, 0] > 0

    def compute_covariances(self, first: sparse.csr_array, second: sparse.csr_array) -> np.ndarray:
        """Return the Bernoulli covariance of two weighted counts, for each row of weights."""
        if isinstance(self.covariance, np.ndarray):
            return (first.power(2) if first is second else first.multiply(second)) @ self.covariance
        return (first @ self.covariance).multiply(second).sum(axis=1)


class VehicleEvents:
    """Builds each kind of event from a batch of rows of `work_vehicle_dimensions`."""

    def __init__(self, vehicles: pd.DataFrame, parameters: Parameters) -> None:
        self.probability = vehicles["work_probability"].to_numpy()
        self.is_modelled = vehicles["is_modelled"].to_numpy(bool)
        self.is_certain = ~self.is_modelled & (self.probability == 1)
        modelled = vehicles.take(np.flatnonzero(self.is_modelled))
        predictors = EncodedPredictors.encode(modelled)
        self.has_sparse_level = self.is_modelled.copy()
        self.has_sparse_level[self.is_modelled] = parameters.has_sparse_level(predictors)
        self.gradients = parameters.compute_gradients(modelled, predictors)
        indexes = np.where(self.is_modelled, self.is_modelled.cumsum() - 1, -1)
        self.selection = create_selection_matrix(indexes, np.ones(len(indexes)), len(modelled))

    def create_own_events(self) -> Events:
        """One event per vehicle: it was working."""
        values = _stack_values(self.probability, self.is_certain, self.has_sparse_level)
        variance = self.probability * (1 - self.probability)
        return Events(values, self.gradients.combine_rows(self.selection), variance)

    def create_any_events(self, group: np.ndarray) -> Events:
        """One event per group: one of its vehicles was working. `group` numbers them from 0."""
        probability, derivatives = self._combine_groups(group)
        values = _stack_values(
            probability, _any_by(group, self.is_certain), _any_by(group, self.has_sparse_level)
        )
        variance = probability * (1 - probability)
        return Events(values, self.gradients.combine_rows(derivatives), variance)

    def create_other_events(self, collision: np.ndarray) -> Events:
        """One event per vehicle: it was not working, but another in its collision was."""
        any_probability, derivatives = self._combine_groups(collision)
        membership = create_selection_matrix(
            collision, np.ones(len(collision)), len(any_probability)
        )
        own, any_vehicle = self.probability, any_probability[collision]
        # The event is "any" less "own", and those two have covariance own * (1 - any).
        cross_covariance = own * (1 - any_vehicle)
        covariance = membership @ membership.T
        first = np.repeat(np.arange(len(own)), np.diff(covariance.indptr))
        second = covariance.indices
        covariance.data = (
            (any_vehicle * (1 - any_vehicle))[first]
            + (own * (1 - own))[first] * (first == second)
            - cross_covariance[first]
            - cross_covariance[second]
        )
        covariance.eliminate_zeros()
        values = _stack_values(
            np.maximum(any_vehicle - own, 0),
            _any_by(collision, self.is_certain)[collision] & ~(self.is_certain | self.is_modelled),
            _any_by(collision, self.has_sparse_level)[collision],
        )
        gradients = self.gradients.combine_rows(membership @ derivatives - self.selection)
        return Events(values, gradients, covariance)

    def _combine_groups(self, group: np.ndarray) -> tuple[np.ndarray, sparse.csr_array]:
        """Return each group's probability, and its derivatives by the modelled vehicles'."""
        complement = np.ones(group.max() + 1)
        np.multiply.at(complement, group, 1 - self.probability)
        modelled_group = group[self.is_modelled]
        derivatives = complement[modelled_group] / (1 - self.probability[self.is_modelled])
        matrix = create_selection_matrix(modelled_group, derivatives, len(complement))
        return 1 - complement, matrix.T.tocsr()


def _any_by(group: np.ndarray, flags: np.ndarray) -> np.ndarray:
    return np.bincount(group, flags) > 0


def _stack_values(
    probability: np.ndarray, is_certain: np.ndarray, has_sparse_level: np.ndarray
) -> np.ndarray:
    modelled = probability - is_certain
    return np.column_stack([modelled, modelled * has_sparse_level])
