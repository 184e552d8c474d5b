"""The saved model: a JSON file that holds no record, for scoring other data without a refit."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from road_casualties.errors import UserError
from road_casualties.files import write_atomically
from road_casualties.work.design import INTERCEPT
from road_casualties.work.model import TABLE_SCHEMA, Model
from road_casualties.work.predictors import PREDICTORS

FORMAT = "road-casualties driving-for-work model"
FORMAT_VERSION = 1

# The file's three lists as one table: `part` says which list a row is from.
SAVED_SCHEMA = pa.unify_schemas(
    [
        TABLE_SCHEMA,
        pa.schema(
            {
                "police_force": pa.int32(),
                "collision_year": pa.int32(),
                "is_active_user": pa.bool_(),
                "adjustment_group": pa.string(),
                "other_vehicles": pa.int64(),
                "unknown_vehicles": pa.int64(),
                "adjustment_factor": pa.float64(),
            }
        ),
    ]
)
FIELDS = {
    "force_year": ["police_force", "collision_year", "is_active_user"],
    "adjustment_factor": [
        "adjustment_group",
        "other_vehicles",
        "unknown_vehicles",
        "adjustment_factor",
    ],
}


def write_model(
    path: Path, model: Model, force_years: pa.Table, factors: pa.Table, is_simulated: bool
) -> None:
    """Write one row to a line, so that two models can be compared with diff."""
    rows = model.to_table().sort_by([(c, "ascending") for c in ("part", "predictor", "level")])
    lists = {"model": [{k: v for k, v in row.items() if v is not None} for row in rows.to_pylist()]}
    for part, table in (("force_year", force_years), ("adjustment_factor", factors)):
        order = [(field, "ascending") for field in FIELDS[part]]
        lists[part] = table.select(FIELDS[part]).sort_by(order).to_pylist()
    header = {"format": FORMAT, "format_version": FORMAT_VERSION, "is_simulated": is_simulated}
    entries = [f'"{key}": {json.dumps(value)}' for key, value in header.items()]
    for name, items in lists.items():
        entries.append(f'"{name}": [\n' + ",\n".join(map(json.dumps, items)) + "\n]")
    try:
        if path.exists() and not _is_model_file(path):
            raise UserError(
                f"work_save_model_to ({path}) exists and is not a saved model. Choose another path."
            )
        with write_atomically(path) as temporary_path:
            temporary_path.write_text("{\n" + ",\n".join(entries) + "\n}\n", encoding="utf-8")
    except OSError as error:
        raise UserError(f"Cannot write work_save_model_to ({path}): {error}") from error


def _is_model_file(path: Path) -> bool:
    with path.open("rb") as file:
        return json.dumps(FORMAT).encode() in file.read(200)


def read_model(path: Path, for_simulated_data: bool) -> pa.Table:
    """A checked model file, in SAVED_SCHEMA."""
    try:
        document = json.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise UserError(f"Cannot read work_model_file ({path}): {error}") from error
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise UserError(f"{path} is not a saved driving-for-work model.")
    if document.get("format_version") != FORMAT_VERSION:
        raise UserError(
            f"{path} has format version {document.get('format_version')}, and this release reads"
            f" version {FORMAT_VERSION}. Upgrade road-casualties, or save the model again."
        )
    if document.get("is_simulated") is not False and not for_simulated_data:
        raise UserError(f"{path} was fitted on simulated data, and cannot score real records.")
    try:
        return _parse_document(document)
    except (KeyError, IndexError, TypeError, ValueError) as error:
        raise UserError(f"{path} is damaged: {error!r}. Save the model again.") from error


def _parse_document(document: dict[str, Any]) -> pa.Table:
    rows = list(document["model"])
    for part, fields in FIELDS.items():
        items = [{field: item[field] for field in fields} for item in document[part]]
        keys = {
            tuple(item[f] for f in fields[: 2 if part == "force_year" else 1]) for item in items
        }
        if len(keys) < len(items) or any(None in item.values() for item in items):
            raise ValueError(f"a {part} is repeated or blank")
        rows += [{"part": part, **item} for item in items]
    if not all(0 <= item["adjustment_factor"] <= 1 for item in document["adjustment_factor"]):
        raise ValueError("an adjustment factor is outside 0 to 1")
    table = pa.Table.from_pylist(rows, SAVED_SCHEMA)
    model = Model.from_table(table)
    if not (np.isfinite(model.coefficients).all() and np.isfinite(model.covariance).all()):
        raise ValueError("a coefficient is not a number")
    terms = set(model.design.terms)
    if not model.design.get_terms_with_coefficients() | {INTERCEPT} <= terms:
        raise ValueError("a coefficient is missing")
    for name, spline in model.design.splines.items():
        if max((term.level for term in terms if term.predictor == name), default=0) > spline.size:
            raise ValueError(f"a knot of {name} is missing")
    if unknown := {term.predictor for term in terms - {INTERCEPT}} - set(PREDICTORS):
        raise ValueError(f"unknown predictors {sorted(unknown)}")
    return table
