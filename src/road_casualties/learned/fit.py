"""The model `learned_fit`: learn or load the weights, and check them on the data."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
from duckdb import DuckDBPyRelation

from road_casualties.errors import UserError
from road_casualties.learned import training, weights_file
from road_casualties.learned.calibration import CalibrationSample
from road_casualties.learned.levels import Levels
from road_casualties.learned.pairs import (
    PAIR_COLUMNS,
    Pairs,
    fetch_admissions,
    fetch_casualties,
    fetch_columns,
    take,
)
from road_casualties.learned.scoring import Weights
from road_casualties.learned.terms import TRAINED_ON

MIN_RECORDS = 300
MIN_LINKS = 100
SCHEMA = pa.schema(
    [(name, pa.string()) for name in weights_file.KEY]
    + [("weight", pa.float64()), ("note", pa.string())]
)


class FitError(Exception):
    """The data cannot support a learned linkage. The build can continue."""

    def __init__(self, status: str, reason: str) -> None:
        super().__init__(reason)
        self.status = status


@dataclass(frozen=True)
class Sources:
    levels: DuckDBPyRelation
    admissions: DuckDBPyRelation
    casualties: DuckDBPyRelation
    sample_pairs: DuckDBPyRelation
    labels: DuckDBPyRelation


def fit_weights(
    sources: Sources, load_from: str | None, save_to: str | None, is_simulated: bool
) -> pa.Table:
    """Return the weights, if any, and rows with the part `note`, which hold text."""
    levels = Levels(sources.levels.df())
    notes: dict[str, object] = {}
    table = pd.DataFrame(columns=[*weights_file.KEY, "weight"])
    if not sources.admissions.limit(1).fetchall():
        notes |= {"status_code": "no_admissions", "status": "no admissions to link"}
    else:
        saved = (
            weights_file.load_weights(Path(load_from), levels, is_simulated) if load_from else None
        )
        try:
            table = weights_file.to_table(levels, _fit_or_load(sources, levels, saved, notes))
            notes["status_code"] = "loaded" if saved else "fitted"
            notes["status"] = "used saved weights" if saved else "learned from the data"
        except FitError as error:
            notes |= {"status_code": error.status, "status": f"not run: {error}"}
    if save_to and table.empty:
        notes["status"] = f"{notes['status']}; no weights were saved"
    elif save_to:
        weights_file.save_weights(Path(save_to), table, is_simulated)
    rows = [{"part": "note", "level": item, "note": str(value)} for item, value in notes.items()]
    weight_rows = pa.Table.from_pandas(table.assign(note=None), SCHEMA, preserve_index=False)
    return pa.concat_tables([weight_rows, pa.Table.from_pylist(rows, SCHEMA)])


def _fit_or_load(
    sources: Sources, levels: Levels, saved: Weights | None, notes: dict[str, object]
) -> Weights:
    pairs, shifted = _fetch_sample(sources, levels)
    notes["training_admissions"] = pairs.admission_count
    notes["training_pairs"] = len(pairs)
    if saved:
        _check_home_fields(saved, pairs)
        weights = saved
    else:
        if min(pairs.admission_count, len(pairs), len(shifted)) < MIN_RECORDS:
            raise FitError(
                "too_few_records",
                f"too few records to learn from. It needs {MIN_RECORDS} admissions and as many "
                "candidate pairs, over more than three weeks, or saved weights",
            )
        factors = training.compute_reference_factors(pairs, fetch_columns(sources.labels, "*"))
        notes["training_pairs_with_reference"] = int((factors != 1).sum())
        weights, steps = training.run_em(pairs, shifted, factors)
        notes["training_steps"] = steps or "stopped before the weights converged"
        weights[TRAINED_ON.name] = _compute_home_field_shares(pairs)

    sample = CalibrationSample(weights, pairs, shifted)
    # Calibration could mask a failed negative control, so the control runs first.
    control = sample.run_negative_control(weights)
    notes["training_links"] = control.links
    notes["training_links_on_shifted_dates"] = control.shifted_links
    if not saved and control.links < MIN_LINKS:
        raise FitError(
            "too_few_links",
            f"too few links to learn from. It needs {MIN_LINKS}: "
            "check that the two sources cover the same dates and areas",
        )
    if control.shifted_links > control.links / 2 + 2:
        raise FitError(
            "negative_control_failed",
            "the negative control, with shifted dates, gives over half as many links as the real "
            "dates. Check that the two sources cover the same dates and areas",
        )
    if saved and control.estimated_false_links > 2 * control.expected_false_links + 10:
        raise FitError(
            "weights_miscalibrated",
            "the negative control gives over twice the false links that the saved weights "
            "predict. Learn weights from these records instead",
        )
    return saved or sample.calibrate(weights)


def _fetch_sample(sources: Sources, levels: Levels) -> tuple[Pairs, Pairs]:
    """Return the real and the shifted pairs of the sampled days."""
    admissions = fetch_admissions(sources.admissions.filter("is_training"))
    casualties = fetch_casualties(sources.casualties, levels)
    found = fetch_columns(sources.sample_pairs, f"{PAIR_COLUMNS}, is_shifted")

    def select_pairs(is_shifted: bool) -> Pairs:
        rows = np.flatnonzero(found["is_shifted"] == is_shifted)
        keep = "admission_row", None if is_shifted else "is_outcome_observed"
        return Pairs.from_columns(levels, (admissions, casualties), take(found, rows), keep)

    with ThreadPoolExecutor() as pool:
        real, shifted = pool.map(select_pairs, (False, True))
    return real, shifted


def _compute_home_field_shares(pairs: Pairs) -> np.ndarray:
    """Log2 of the share of pairs that have each combination of fields for the two homes."""
    field_count = len(pairs.levels.get_names("home_field"))
    hospital = pairs.admissions["hospital_home_field"].take(pairs.admission)
    police = pairs.casualties["police_home_field"].take(pairs.casualty)
    counts = np.bincount(hospital * field_count + police, minlength=field_count**2) + 0.01
    return np.log2(counts / counts.sum())


def _check_home_fields(saved: Weights, pairs: Pairs) -> None:
    current, trained = np.exp2(_compute_home_field_shares(pairs)), np.exp2(saved[TRAINED_ON.name])
    for fields in np.array(pairs.levels.get_names(TRAINED_ON.level))[
        (current > 0.3) & (trained < 0.005)
    ]:
        raise UserError(
            f"learned_weights_file: these records give the hospital and police homes as {fields}, "
            "which the saved weights were not learned on. Learn weights from records like these."
        )
