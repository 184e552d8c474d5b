"""A fitted logistic model, and its form as a table."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pyarrow as pa
from scipy.special import expit

from road_casualties.work.design import Design, Level, Spline, Term
from road_casualties.work.predictors import SPLINES, EncodedPredictors

# Only a recorded purpose or a business rule makes a journey certain.
SMALLEST_PROBABILITY = 1e-9

CURVE_VALUES = {"age_of_driver": np.arange(16, 91), "collision_hour": np.arange(24)}

TABLE_SCHEMA = pa.schema(
    {
        "part": pa.string(),
        "predictor": pa.string(),
        "level": pa.int32(),
        "value": pa.float64(),
        "standard_error": pa.float64(),
        "treatment": pa.string(),
        "records": pa.int64(),
        "work_records": pa.int64(),
        "position": pa.int32(),
        "covariance": pa.list_(pa.float64()),
    }
)


def clip_probabilities(probabilities: np.ndarray) -> np.ndarray:
    """Clip away from 0 and 1, and round off the digits that differ between processors."""
    return probabilities.clip(SMALLEST_PROBABILITY, 1 - SMALLEST_PROBABILITY).round(12)


@dataclass(frozen=True)
class Model:
    design: Design
    coefficients: np.ndarray
    covariance: np.ndarray

    def predict_log_odds(self, records: EncodedPredictors) -> np.ndarray:
        effects = (self.design.get_basis_matrix(records) * self.coefficients).sum(axis=1)
        return records.indicators @ effects

    def predict(self, records: EncodedPredictors) -> np.ndarray:
        """Each vehicle's probability of being on a work journey."""
        return clip_probabilities(expit(self.predict_log_odds(records)))

    def get_force_neutral_shifts(self, police_forces: np.ndarray) -> np.ndarray:
        """Return the change in log odds that gives each of `police_forces` the average effect.

        The average is over the training records of the forces that have a finite effect.
        """
        record_counts = {
            term.level: level.records
            for term, level in self.design.levels.items()
            if term.predictor == "police_force" and level.treatment in ("reference", "fitted")
        }
        trained_effects = self._get_force_effects(np.array(list(record_counts)))
        average = np.average(trained_effects, weights=list(record_counts.values()))
        forces, indexes = np.unique(police_forces, return_inverse=True)
        return (average - self._get_force_effects(forces))[indexes]

    def _get_force_effects(self, police_forces: np.ndarray) -> np.ndarray:
        return (self.design.evaluate_basis("police_force", police_forces) * self.coefficients).sum(
            axis=1
        )

    def compute_curves(self) -> pa.Table:
        """The log odds ratio of each age and hour against the median, with its standard error."""
        tables = []
        for name, values in CURVE_VALUES.items():
            median = np.array([self.design.splines[name].median])
            contrasts = self.design.evaluate_basis(name, values) - self.design.evaluate_basis(
                name, median
            )
            variances = ((contrasts @ self.covariance) * contrasts).sum(axis=1)
            columns = {
                "predictor": [name] * len(values),
                "value": values,
                "log_odds_ratio": (contrasts * self.coefficients).sum(axis=1),
                "standard_error": np.sqrt(variances.clip(min=0)),
            }
            tables.append(pa.table(columns))
        return pa.concat_tables(tables)

    def to_table(self) -> pa.Table:
        """One row per coefficient, level, knot and median; `part` says which."""
        rows: list[dict[str, Any]] = [
            {
                "part": "coefficient",
                **term._asdict(),
                "value": self.coefficients[i],
                "standard_error": np.sqrt(self.covariance[i, i]),
                "position": i,
                "covariance": self.covariance[i, : i + 1].tolist(),
            }
            for i, term in enumerate(self.design.terms)
        ]
        for term, level in self.design.levels.items():
            rows.append({"part": "level", **term._asdict(), **level._asdict()})
        for name, spline in self.design.splines.items():
            rows.append({"part": "median", "predictor": name, "level": 0, "value": spline.median})
            for number, knot in enumerate(spline.knots, 1):
                rows.append({"part": "knot", "predictor": name, "level": number, "value": knot})
        return pa.Table.from_pylist(rows, TABLE_SCHEMA)

    @classmethod
    def from_table(cls, table: pa.Table) -> Self:
        """The inverse of to_table, whatever the order of the rows."""
        rows = table.sort_by([("predictor", "ascending"), ("level", "ascending")]).to_pylist()

        def get_values(part: str, predictor: str) -> tuple[float, ...]:
            return tuple(
                r["value"] for r in rows if (r["part"], r["predictor"]) == (part, predictor)
            )

        splines = {
            name: Spline(get_values("knot", name), get_values("median", name)[0])
            for name in SPLINES
        }
        levels = {
            Term(r["predictor"], r["level"]): Level(r["treatment"], r["records"], r["work_records"])
            for r in rows
            if r["part"] == "level"
        }
        fitted = sorted(
            (r for r in rows if r["part"] == "coefficient"), key=lambda r: r["position"]
        )
        covariance = np.zeros((len(fitted), len(fitted)))
        for i, row in enumerate(fitted):
            covariance[i, : i + 1] = covariance[: i + 1, i] = row["covariance"]
        terms = tuple(Term(row["predictor"], row["level"]) for row in fitted)
        coefficients = np.array([row["value"] for row in fitted])
        return cls(Design(splines, levels, terms), coefficients, covariance)
