"""Vehicles encoded for fitting.

Every predictor, age and hour included, takes few distinct values, and so does a block of two or
three. A design matrix is therefore Z @ B: Z marks each record's cell in each block, and the small
matrix B turns a cell into model terms. Z is encoded once and shared by every fit; only B depends on
knots and pooling.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, pairwise
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse

# Of collinear terms the last is dropped, so the order runs from most to least predictive.
CATEGORIES = (
    "vehicle_type",
    "police_force",
    "collision_year",
    "day_of_week",
    "sex_of_driver",
    "is_age_missing",
    "towing_and_articulation",
    "is_near_junction",
    "urban_or_rural_area",
    "collision_month",
)
SPLINES = ("age_of_driver", "collision_hour")
PREDICTORS = SPLINES + CATEGORIES
MISSING = -1
# Any grouping gives the same model. This one keeps each block to a few hundred cells.
BLOCKS = (
    ("age_of_driver", "is_age_missing", "sex_of_driver"),
    ("police_force", "collision_year"),
    ("vehicle_type", "towing_and_articulation"),
    ("collision_hour", "day_of_week"),
    ("collision_month", "is_near_junction", "urban_or_rural_area"),
)
BLOCK_INDEX = {name: block for block, names in enumerate(BLOCKS) for name in names}


@dataclass(frozen=True)
class EncodedPredictors:
    """Each record's cell in each block, and each predictor's value in its block's cells."""

    cells: tuple[np.ndarray, ...]
    values: dict[str, np.ndarray]

    @classmethod
    def encode(cls, vehicles: pd.DataFrame) -> Self:
        """Encode integer columns named as in PREDICTORS, with -1 for a missing value."""
        cells, values = [], {}
        for names in BLOCKS:
            columns = [vehicles[name].to_numpy(np.intp) - MISSING for name in names]
            shape = [column.max(initial=0) + 1 for column in columns]
            cell, keys = pd.factorize(np.ravel_multi_index(columns, shape), sort=True)
            cells.append(cell)
            for name, column in zip(names, np.unravel_index(keys, shape), strict=True):
                values[name] = column + MISSING
        return cls(tuple(cells), values)

    def __len__(self) -> int:
        return len(self.cells[0])

    def take(self, rows: np.ndarray) -> Self:
        """The records that a mask or an array of indexes selects."""
        rows = np.flatnonzero(rows) if rows.dtype == bool else rows
        return type(self)(tuple(cells[rows] for cells in self.cells), self.values)

    def get_column(self, predictor: str) -> np.ndarray:
        return self.values[predictor][self.cells[BLOCK_INDEX[predictor]]]

    @cached_property
    def spans(self) -> list[slice]:
        """Each block's columns in Z."""
        ends = np.cumsum([0, *(len(self.values[names[0]]) for names in BLOCKS)]).tolist()
        return [slice(start, end) for start, end in pairwise(ends)]

    @cached_property
    def indicators(self) -> sparse.csr_array:
        """Z."""
        columns = np.empty((len(self), len(BLOCKS)), np.int32)
        for block, span in enumerate(self.spans):
            columns[:, block] = self.cells[block] + span.start
        starts = np.arange(0, columns.size + 1, len(BLOCKS), dtype=np.int32)
        shape = (len(self), self.spans[-1].stop)
        return sparse.csr_array((np.ones(columns.size), columns.ravel(), starts), shape=shape)

    def tabulate_outcomes(self, is_work: np.ndarray) -> dict[str, tuple[np.ndarray, ...]]:
        """For each predictor: the values that occur, their records, and their work records."""
        by_cell = self.indicators.T @ np.ones(len(self)), self.indicators.T @ is_work.astype(float)
        tables: dict[str, tuple[np.ndarray, ...]] = {}
        for name, block in BLOCK_INDEX.items():
            values, indexes = np.unique(self.values[name], return_inverse=True)
            counts, work = (np.bincount(indexes, n[self.spans[block]]).astype(int) for n in by_cell)
            tables[name] = (values[counts > 0], counts[counts > 0], work[counts > 0])
        return tables

    def compute_information(self, basis_matrix: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """X' diag(weights) X for X = Z @ basis_matrix. Two-way tables are far quicker than X."""
        cross_products = np.zeros((basis_matrix.shape[1],) * 2)
        for first, second in combinations(range(len(BLOCKS)), 2):
            rows, columns = basis_matrix[self.spans[first]], basis_matrix[self.spans[second]]
            pairs = self.cells[first] * len(columns) + self.cells[second]
            table = np.bincount(pairs, weights, len(rows) * len(columns))
            cross_products += rows.T @ table.reshape(len(rows), len(columns)) @ columns
        return (
            cross_products
            + cross_products.T
            + (basis_matrix.T * (self.indicators.T @ weights)) @ basis_matrix
        )
