"""The weights as a table of named levels, and as a CSV file that a user can keep."""

from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd

from road_casualties.errors import UserError
from road_casualties.files import write_atomically
from road_casualties.learned.levels import Levels
from road_casualties.learned.maximisation import round_weights
from road_casualties.learned.scoring import Weights
from road_casualties.learned.terms import ALL_TERMS, CALIBRATION

FORMAT_VERSION = "2"
KEY = ["part", "given", "level"]
MAX_WEIGHT = 60


def _list_cells(levels: Levels) -> pd.DataFrame:
    rows: list[tuple[str, ...]] = []
    for name, term in ALL_TERMS.items():
        given = [
            [f"{field}={level}" for level in levels.get_names(field)] for field in term.fields[:-1]
        ]
        contexts = [" ".join(context) or "all" for context in product(*given)]
        rows += product([name], contexts, levels.get_names(term.level))
    return pd.DataFrame(rows, columns=KEY)


def to_table(levels: Levels, weights: Weights) -> pd.DataFrame:
    values = np.concatenate([weights[name].ravel() for name in ALL_TERMS])
    return _list_cells(levels).assign(weight=values.astype(np.float64).round(3))


def from_table(levels: Levels, table: pd.DataFrame) -> Weights:
    expected = pd.MultiIndex.from_frame(_list_cells(levels))
    found = table.set_index(KEY)["weight"].astype(float)
    for problem, rows in {
        "has two rows for": found.index[found.index.duplicated()],
        "has no row for": expected[~expected.isin(found.index)],
        "has a row that learned_levels.csv does not define:": found.index[
            ~found.index.isin(expected)
        ],
        f"needs a weight from -{MAX_WEIGHT} to {MAX_WEIGHT} for": found.index[
            ~(found.abs() <= MAX_WEIGHT)
        ],
    }.items():
        if len(rows):
            raise ValueError(f"{problem} {', '.join(rows[0])}")
    if found[CALIBRATION.name, "all", "slope"] <= 0:
        raise ValueError("needs a calibration slope above 0")
    values, terms = found.reindex(expected).to_numpy(), expected.get_level_values("part")
    return round_weights(
        {
            name: values[terms == name].reshape(levels.get_shape(term))
            for name, term in ALL_TERMS.items()
        }
    )


def save_weights(path: Path, table: pd.DataFrame, is_simulated: bool) -> None:
    rows = table.assign(is_simulated=str(is_simulated).lower())
    rows.insert(0, "format_version", FORMAT_VERSION)
    if path.exists() and _read_header(path) != list(rows.columns):
        raise UserError(
            f"learned_save_weights_to: {path} exists and is not a file of learned weights. "
            "Choose another path."
        )
    try:
        with write_atomically(path) as temporary_path:
            rows.to_csv(temporary_path, index=False, float_format="%.3f", lineterminator="\n")
    except OSError as error:
        raise UserError(f"learned_save_weights_to: cannot write {path}: {error}") from None


def _read_header(path: Path) -> list[str]:
    try:
        return list(pd.read_csv(path, nrows=0, encoding="utf-8-sig").columns)
    except OSError, ValueError, EOFError:
        return []


def _migrate_version_1(levels: Levels, table: pd.DataFrame) -> pd.DataFrame:
    """Version 1 has one weight of traffic status for all classes of casualty."""
    is_status = table["part"].isin(["traffic_status", "traffic_status_by_chance"])
    by_class = [
        table[is_status].assign(given=table["given"][is_status] + f" hospital_class={level}")
        for level in levels.get_names("class")
    ]
    return pd.concat([table[~is_status], *by_class]).assign(format_version="2")


def load_weights(path: Path, levels: Levels, is_simulated: bool) -> Weights:
    try:
        table = pd.read_csv(path, dtype=str, keep_default_na=False, encoding="utf-8-sig")
    except (OSError, ValueError, EOFError) as error:
        raise UserError(f"learned_weights_file: cannot read {path}: {error}") from None
    try:
        if missing := {"format_version", *KEY, "weight", "is_simulated"} - set(table.columns):
            raise ValueError(f"is not a file of learned weights: it has no column {min(missing)}")
        if set(table["format_version"]) == {"1"}:
            table = _migrate_version_1(levels, table)
        if others := set(table["format_version"]) - {FORMAT_VERSION}:
            raise ValueError(
                f"has format_version {min(others)}. This release reads a file that is all "
                f"version 1 or all version {FORMAT_VERSION}"
            )
        if not is_simulated and set(table["is_simulated"].str.lower()) - {"false"}:
            raise ValueError("was learned from simulated records, so it cannot link real ones")
        weights = pd.to_numeric(table["weight"], errors="coerce")
        return from_table(levels, table.assign(weight=weights))
    except ValueError as error:
        raise UserError(f"learned_weights_file: {path} {error}.") from None
