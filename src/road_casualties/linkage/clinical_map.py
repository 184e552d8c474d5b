"""Selects the map from ICD-10 to the Abbreviated Injury Scale (AIS): a seed version or a file."""

import csv
import re
from pathlib import Path

import duckdb
import pyarrow as pa

from road_casualties.errors import UserError

SETTING = "clinical_map_file"
AIS_COLUMNS = ["ais", "ais_low", "ais_high"]
MAP_COLUMNS = ["code", *AIS_COLUMNS]
SCHEMA = pa.schema({"code": pa.string()} | dict.fromkeys(AIS_COLUMNS, pa.int32()))
UNKNOWN_AIS = 9

type MapRow = tuple[str, int | None, int | None, int | None]


def select_map(seed: duckdb.DuckDBPyRelation, settings: duckdb.DuckDBPyRelation) -> pa.Table:
    """Return the rows of `clinical_map_file` if it is set, or else of `clinical_map_version`."""
    [(version, path)] = settings.select("clinical_map_version", SETTING).fetchall()
    if path is None:
        is_selected = duckdb.ColumnExpression("version") == duckdb.ConstantExpression(version)
        rows = seed.filter(is_selected).select(*MAP_COLUMNS).fetchall()
    else:
        rows, version = read_map(Path(path).expanduser()), "supplied"
    table = pa.table(list(zip(*rows, strict=True)), schema=SCHEMA)
    return table.append_column("version", pa.array([version] * len(rows)))


def read_map(path: Path) -> list[MapRow]:
    """Return the distinct rows of a user's map, with the values of MAP_COLUMNS."""
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            reader = csv.reader(file, strict=True)
            lines = [(reader.line_num, cells) for cells in reader if "".join(cells).strip()]
    except (OSError, UnicodeDecodeError, csv.Error) as error:
        cause = error.strerror if isinstance(error, OSError) else "it is not a UTF-8 CSV file"
        raise UserError(f"{SETTING}: cannot read {path}: {cause}.") from None
    header = [_normalise_name(name) for name in lines[0][1]] if lines else []
    if not {"code", "ais"} <= set(header) or any(header.count(name) > 1 for name in MAP_COLUMNS):
        raise UserError(
            f"{SETTING}: the first line of {path} must name the columns code and ais, once each. "
            "Save it as comma-separated UTF-8."
        )
    rows: dict[str, MapRow] = {}
    for line_number, cells in lines[1:]:
        try:
            if len(cells) != len(header):
                raise ValueError(f"it has {len(cells)} fields, and the header has {len(header)}")
            row = _parse_row(dict(zip(header, map(str.strip, cells), strict=True)))
            if rows.setdefault(row[0], row) != row:
                raise ValueError("an earlier line gives its code different values")
        except ValueError as error:
            raise UserError(f"{SETTING}: line {line_number} of {path}: {error}.") from None
    if all(ais is None for _, ais, *_ in rows.values()):
        raise UserError(f"{SETTING}: {path} has no row with an ais from 1 to 6.")
    return sorted(rows.values())


def _normalise_name(name: str) -> str:
    """Return the column name that `AIS low`, `ais.low` or `AisLow` stands for."""
    return re.sub("^ais(?=.)", "ais_", re.sub(r"[\W_]", "", name.lower()))


def _parse_row(fields: dict[str, str]) -> MapRow:
    code = fields["code"].upper().replace(".", "").rstrip("X-")
    if not re.fullmatch(r"[A-Z][0-9]{2,3}|S[0-9]2[0-9]1", code):
        raise ValueError(
            "code must be an ICD-10 code of three or four characters, such as S72.0, or that of an "
            "open fracture, such as S82.21"
        )
    ais, low, high = (_parse_ais(fields, name) for name in AIS_COLUMNS)
    if ais is None:
        return code, None, None, None
    low, high = low or ais, high or ais
    if not low <= ais <= high:
        raise ValueError("ais must be between ais_low and ais_high")
    return code, ais, low, high


def _parse_ais(fields: dict[str, str], name: str) -> int | None:
    # A column with blanks is often saved as floating point.
    text = fields.get(name, "").removesuffix(".0")
    if text in ("", "NA", str(UNKNOWN_AIS)):
        return None
    if not re.fullmatch("[1-6]", text):
        raise ValueError(f"{name} must be 1 to 6, or {UNKNOWN_AIS} or blank if it is unknown")
    return int(text)
