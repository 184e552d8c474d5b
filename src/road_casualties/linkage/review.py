"""Writes the clerical review sheet, which is record-level data, where the user asks for it."""

from pathlib import Path

import duckdb
import pandas as pd

from road_casualties.errors import UserError
from road_casualties.files import escape_formula, write_atomically
from road_casualties.inputs.directory import get_input_directory

SETTING = "linkage_review_sheet"
TEXT_KEYS = ["admission_id", "collision_index"]


def write_requested_sheet(
    sample: duckdb.DuckDBPyRelation, settings: duckdb.DuckDBPyRelation
) -> pd.DataFrame:
    """Write the sheet if `linkage_review_sheet` is set, and return its number of rows."""
    [(path,)] = settings.select(SETTING).fetchall()
    if path is None:
        return pd.DataFrame({"links_written": [0]})
    sheet = sample.order("sheet_row").select("* exclude (sheet_row)")
    write_sheet(sheet, Path(path).expanduser(), get_input_directory())
    return pd.DataFrame({"links_written": [len(sheet)]})


def write_sheet(sheet: duckdb.DuckDBPyRelation, path: Path, input_directory: Path) -> None:
    if path.suffix.lower() != ".csv":
        raise UserError(f"{SETTING}: {path} must end in .csv.")
    if path.resolve().is_relative_to(input_directory.resolve()):
        raise UserError(
            f"{SETTING}: {path} is inside the input directory, which a build never changes. "
            "Write it elsewhere, and move it to reference_links/ once it is filled in."
        )
    keys = ", ".join(f"{escape_formula(key)} as {key}" for key in TEXT_KEYS)
    rows = sheet.select(f"* replace ({keys})").select("columns(*)::varchar").df()
    content = rows.to_csv(index=False, lineterminator="\n").encode()
    try:
        if path.exists():
            if path.read_bytes() == content:
                return
            raise UserError(
                f"{SETTING}: {path} exists and may hold a reviewer's answers. "
                "Move it, or name another file."
            )
        with write_atomically(path) as temporary_path:
            temporary_path.write_bytes(content)
    except OSError as error:
        raise UserError(f"{SETTING}: cannot write {path}: {error.strerror}.") from None
