"""Weighted counts of events by unit, category and severity, with what their variances need."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations_with_replacement
from typing import NamedTuple, Self

import numpy as np
import pandas as pd
from scipy import sparse

from road_casualties.work.variance.events import Events

# The values of `severity_part`. The last is the adjusted probability of a serious injury.
SEVERITY_PARTS = (-1, 1, 2, 3, 4)

# By index in SEVERITY_PARTS, for each part that has any records: their indexes and their weights.
Weights = dict[int, tuple[np.ndarray, np.ndarray]]


def get_severity_weights(severity: np.ndarray, adjusted: np.ndarray | None = None) -> Weights:
    """Weight each record by its recorded severity and its `adjusted` probability, if any."""
    weights = [*(severity == part for part in SEVERITY_PARTS[:-1]), adjusted]
    return {
        part: (rows, weight[rows].astype(float))
        for part, weight in enumerate(weights)
        if weight is not None and len(rows := np.flatnonzero(weight))
    }


class Severities(NamedTuple):
    """The published severities. `membership[i, j]` is 1 if severity i includes part j."""

    names: list[str]
    membership: np.ndarray

    @classmethod
    def from_seed(cls, seed: pd.DataFrame) -> Self:
        table = pd.crosstab(seed["severity"], seed["severity_part"])
        return cls(list(table.index), table[list(SEVERITY_PARTS)].to_numpy(float))

    def iterate_pairs(self, parts: list[int]) -> Iterator[tuple[int, int, np.ndarray]]:
        """Yield two parts, and their covariance's multiplier in each severity's variance."""
        for first, second in combinations_with_replacement(sorted(parts), 2):
            multipliers = self.membership[:, first] * self.membership[:, second]
            if multipliers.any():
                yield first, second, multipliers * (1 if first == second else 2)


class AreaVariances(NamedTuple):
    """Arrays by severity, area and category."""

    values: np.ndarray
    bernoulli_variance: np.ndarray
    model_variance: np.ndarray


@dataclass
class Sums:
    """Arrays by part (or severity), unit and category. All add across units and years."""

    values: np.ndarray
    gradients: dict[int, np.ndarray]
    bernoulli_variance: np.ndarray

    def add(self, other: Self) -> None:
        self.values += other.values
        self.bernoulli_variance += other.bernoulli_variance
        for part, gradients in other.gradients.items():
            if part in self.gradients:
                self.gradients[part] += gradients
            else:
                self.gradients[part] = gradients

    def to_area_variances(
        self, membership: sparse.csr_array, severities: Severities, covariance: np.ndarray
    ) -> AreaVariances:
        """Add units into areas, and parts into severities. `covariance` is the parameters'."""

        def sum_by_area(by_unit: np.ndarray) -> np.ndarray:
            sums = membership @ by_unit.reshape(len(by_unit), -1)
            return sums.reshape(-1, *by_unit.shape[1:])

        values = np.tensordot(severities.membership, [sum_by_area(p) for p in self.values], 1)
        bernoulli = np.stack([sum_by_area(severity) for severity in self.bernoulli_variance])
        gradients = {
            part: sum_by_area(by_unit).reshape(-1, len(covariance))
            for part, by_unit in self.gradients.items()
        }
        products = {part: by_area @ covariance for part, by_area in gradients.items()}
        model = np.zeros((len(severities.names), bernoulli[0].size))
        for first, second, multipliers in severities.iterate_pairs(list(gradients)):
            model += np.outer(multipliers, np.vecdot(products[first], gradients[second]))
        model = model.reshape(bernoulli.shape)
        return AreaVariances(values, bernoulli.clip(min=0), model.clip(min=0))


class WeightedEvents:
    """Records that each count, under one or two parts, if the event at `event_index` happened."""

    def __init__(self, events: Events, event_index: np.ndarray, weights: Weights) -> None:
        self.events, self.event_index, self.weights = events, event_index.astype(np.int32), {}
        is_uncertain = events.is_uncertain[self.event_index]
        for part, (rows, weight) in weights.items():
            if len(kept := np.flatnonzero(is_uncertain[rows])):
                self.weights[part] = rows[kept], weight[kept]
        # Every breakdown adds up the same gradients, so they are gathered once.
        self.sparse_gradients = {}
        for part, (rows, weight) in self.weights.items():
            entries = events.gradients.sparse_part[self.event_index.take(rows)].tocoo(copy=False)
            derivatives = entries.data * weight.take(entries.row)
            self.sparse_gradients[part] = rows.take(entries.row), entries.col, derivatives

    def sum_by_cell(self, cell: np.ndarray, shape: tuple[int, int], severities: Severities) -> Sums:
        """Add up the records in each one's cell.

        Records that share an event, such as two passengers of one van, are perfectly correlated.
        Their weights are merged before the Bernoulli variance is taken, which allows for this.
        """
        events, cell_count, cell = self.events, shape[0] * shape[1], cell.astype(np.int32)
        values = np.zeros((len(SEVERITY_PARTS), cell_count, events.values.shape[1]))
        counts, gradients = {}, {}
        for part, (rows, weight) in self.weights.items():
            coordinates = (cell.take(rows), self.event_index.take(rows))
            count = sparse.coo_array((weight, coordinates), (cell_count, len(events.values)))
            values[part] = (count @ events.values).reshape(cell_count, -1)
            record, parameter, derivative = self.sparse_gradients[part]
            size = (cell_count, events.gradients.sparse_part.shape[1])
            gradient = sparse.coo_array(
                (derivative, (cell.take(record), parameter)), size
            ).toarray()
            gradient[:, events.gradients.dense_columns] = count @ events.gradients.dense
            counts[part], gradients[part] = count.tocsr(), gradient.reshape(*shape, -1)

        variance = np.zeros((len(severities.names), cell_count))
        for first, second, multipliers in severities.iterate_pairs(list(counts)):
            covariances = events.compute_covariances(counts[first], counts[second])
            variance += np.outer(multipliers, covariances)
        return Sums(
            values.reshape(len(values), *shape, -1), gradients, variance.reshape(-1, *shape)
        )
