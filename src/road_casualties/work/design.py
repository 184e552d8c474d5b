"""The terms of DfT's model: splines for age and hour, and a coefficient for each kept level."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from road_casualties.work.predictors import (
    BLOCK_INDEX,
    CATEGORIES,
    MISSING,
    SPLINES,
    EncodedPredictors,
)

# Harrell, Regression Modeling Strategies, for five knots.
KNOT_QUANTILES = (0.05, 0.275, 0.5, 0.725, 0.95)
HAS_COEFFICIENT = ("fitted", "always_work", "never_work")


@dataclass(frozen=True)
class Pooling:
    """The fewest training records with which a level keeps its own coefficient."""

    force_minimum_records: int
    level_minimum_records: int


class Term(NamedTuple):
    """A column of the design. A spline's terms are numbered from 1, the linear one."""

    predictor: str
    level: int


INTERCEPT = Term("intercept", 0)


class Level(NamedTuple):
    """How a level seen in training enters the model."""

    treatment: str
    records: int
    work_records: int


@dataclass(frozen=True)
class Spline:
    knots: tuple[float, ...]
    median: float

    @property
    def size(self) -> int:
        return max(len(self.knots) - 1, 1)

    def evaluate_basis(self, values: np.ndarray) -> np.ndarray:
        """Restricted cubic spline terms, with Harrell's scaling. Missing values take the median."""
        x = np.where(values == MISSING, self.median, values)
        columns = [x]
        if len(self.knots) >= 3:
            *inner, penultimate, last = self.knots
            for knot in inner:
                cubic = (
                    np.maximum(x - knot, 0) ** 3
                    - np.maximum(x - penultimate, 0) ** 3 * (last - knot) / (last - penultimate)
                    + np.maximum(x - last, 0) ** 3 * (penultimate - knot) / (last - penultimate)
                )
                columns.append(cubic / (last - inner[0]) ** 2)
        return np.column_stack(columns)


@dataclass(frozen=True)
class Design:
    splines: dict[str, Spline]
    levels: dict[Term, Level]
    terms: tuple[Term, ...]

    def evaluate_basis(self, predictor: str, values: np.ndarray) -> np.ndarray:
        """The terms that each value of one predictor sets. Other levels act as the reference."""
        matrix = np.zeros((len(values), len(self.terms)))
        term_indexes = {
            term.level: i for i, term in enumerate(self.terms) if term.predictor == predictor
        }
        if predictor in self.splines:
            columns = self.splines[predictor].evaluate_basis(values)
            for number, index in term_indexes.items():
                matrix[:, index] = columns[:, number - 1]
            return matrix
        if predictor == "collision_year":
            values = self.get_nearest_trained_years(values)
        for level, index in term_indexes.items():
            matrix[:, index] = values == level
        return matrix

    def get_basis_matrix(self, records: EncodedPredictors) -> np.ndarray:
        """B, such that records.indicators @ B is the design matrix."""
        matrix = np.zeros((records.spans[-1].stop, len(self.terms)))
        for name, block in BLOCK_INDEX.items():
            matrix[records.spans[block]] += self.evaluate_basis(name, records.values[name])
        # Each record is in exactly one cell of the first block, so that can carry the intercept.
        matrix[records.spans[0], self.terms.index(INTERCEPT)] = 1
        return matrix

    def get_terms_with_coefficients(self) -> set[Term]:
        return {term for term, level in self.levels.items() if level.treatment in HAS_COEFFICIENT}

    def get_trained_levels(self, predictor: str) -> list[int]:
        """The levels whose effect was estimated, the reference among them."""
        return sorted(
            term.level
            for term, level in self.levels.items()
            if term.predictor == predictor and level.treatment in ("reference", *HAS_COEFFICIENT)
        )

    def get_nearest_trained_years(self, years: np.ndarray) -> np.ndarray:
        """Each year if it has enough training records, else the nearest that has (the earlier)."""
        trained = np.array(
            [
                term.level
                for term, level in sorted(self.levels.items())
                if term.predictor == "collision_year" and level.treatment != "too_rare"
            ]
        )
        return trained[np.abs(years[:, None] - trained).argmin(axis=1)]

    def set_treatment(self, terms: list[Term], treatment: str) -> Self:
        """Change how some terms enter the model, dropping those left without a coefficient."""
        levels = {
            term: level._replace(treatment=treatment) if term in terms else level
            for term, level in self.levels.items()
        }
        kept = [term for term in self.terms if treatment in HAS_COEFFICIENT or term not in terms]
        return replace(self, levels=levels, terms=tuple(kept))


def choose_design(tables: dict[str, tuple[np.ndarray, ...]], pooling: Pooling) -> Design:
    """Take knots, medians and reference levels from the tabulated training records."""
    splines = {name: _choose_spline(*tables[name][:2]) for name in SPLINES}
    terms = [INTERCEPT]
    for name, spline in splines.items():
        terms += [Term(name, number + 1) for number in range(spline.size)]
    levels: dict[Term, Level] = {}
    for name in CATEGORIES:
        is_force = name == "police_force"
        minimum = pooling.force_minimum_records if is_force else pooling.level_minimum_records
        counts = np.sort(tables[name][1])
        # Pooling never removes a predictor. The note pools forces, and a year takes the nearest.
        if name not in ("police_force", "collision_year") and len(counts) > 1:
            minimum = min(minimum, counts[-2])
        levels |= _choose_levels(name, minimum, *tables[name])
    terms += [term for term, level in levels.items() if level.treatment == "fitted"]
    return Design(splines, levels, tuple(terms))


def _choose_spline(values: np.ndarray, counts: np.ndarray) -> Spline:
    """Quantiles of the known values, interpolated as R and numpy do by default."""
    values, counts = values[values != MISSING], counts[values != MISSING]
    if not len(values):
        return Spline((), 0.0)
    last_ranks = counts.cumsum() - 1
    ranks = np.column_stack([last_ranks - counts + 1, last_ranks]).ravel()
    target_ranks = np.array([0.5, *KNOT_QUANTILES]) * last_ranks[-1]
    median, *knots = np.interp(target_ranks, ranks, values.repeat(2)).round(6).tolist()
    return Spline(tuple(sorted(set(knots))), median)


def _choose_levels(
    predictor: str, minimum: int, values: np.ndarray, counts: np.ndarray, work: np.ndarray
) -> dict[Term, Level]:
    """A predictor's levels, most frequent first. The reference is the first with both outcomes."""
    order = np.argsort(-counts, kind="stable")
    reference = next((i for i in order if 0 < work[i] < counts[i]), order[0])
    return {
        Term(predictor, int(values[i])): Level(
            "reference" if i == reference else "fitted" if counts[i] >= minimum else "too_rare",
            int(counts[i]),
            int(work[i]),
        )
        for i in order
    }
