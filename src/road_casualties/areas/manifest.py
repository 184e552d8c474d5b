"""Listing the files in `areas/`, each with its records or the reason that it is not read."""

import hashlib
import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import pyarrow

from road_casualties.areas.boundaries import read_boundaries
from road_casualties.areas.tables import Record, read_table
from road_casualties.errors import UserError
from road_casualties.inputs.containers import (
    Entry,
    detect_format,
    expand_entry,
    translate_read_errors,
)
from road_casualties.inputs.directory import list_source_files
from road_casualties.inputs.recognition import NOT_DATA_NAME

# ONS's largest file is 40 MB. A reader holds a file's records in memory.
MAXIMUM_FILE_BYTES = 200 * 10**6
LAYOUTS = {"population": "ONS indicators", "traffic": "DfT TRA89", "boundaries": "TopoJSON"}
RECORD = pyarrow.struct(
    [
        ("area_code", pyarrow.string()),
        ("statistic", pyarrow.string()),
        ("year", pyarrow.int32()),
        ("value", pyarrow.float64()),
        ("rings", pyarrow.list_(pyarrow.list_(pyarrow.list_(pyarrow.float64())))),
        ("arcs", pyarrow.list_(pyarrow.int32())),
    ]
)
SCHEMA = pyarrow.schema(
    [
        *((name, pyarrow.string()) for name in ("file_name", "kind", "layout", "file_format")),
        ("size_bytes", pyarrow.int64()),
        ("sha256", pyarrow.string()),
        ("records", pyarrow.int64()),
        ("reason_not_read", pyarrow.string()),
        ("contents", pyarrow.list_(RECORD)),
    ]
)


@dataclass
class AreaFile:
    """`kind` is None for a file that is not data."""

    entry: Entry
    kind: str | None = None
    records: list[Record] = field(default_factory=list)


def create_area_manifest(root: Path) -> pyarrow.Table:
    """Return the rows of the model `area_files`, for the input directory `root`."""
    files = [
        file
        for path in list_source_files(root, ("areas",))
        for file in read_area_file(Entry(path, path.relative_to(root).as_posix()))
    ]
    _check_editions(files)
    return pyarrow.Table.from_pylist(list(map(_describe_file, files)), SCHEMA)


def read_area_file(entry: Entry) -> list[AreaFile]:
    """Return each table in `entry`, or raise UserError if it should hold one and does not."""
    if NOT_DATA_NAME.fullmatch(entry.name):
        return [AreaFile(entry)]
    with translate_read_errors(entry.name):
        if entry.path.stat().st_size > MAXIMUM_FILE_BYTES:
            raise UserError(
                f"{entry.name} exceeds the limit of {MAXIMUM_FILE_BYTES // 10**6} MB for a file "
                "in areas/. Move it out of that directory."
            )
        files = list(_read_entry(entry))
    if not files:
        raise UserError(
            f"{entry.name} is not ONS's population indicators (columns areacd, indicator, period "
            "and observation), DfT's traffic table TRA8904 or TRA8905, or ONS's topo.json. "
            "Download it again, or move it out of areas/."
        )
    return files


def _read_entry(entry: Entry) -> Iterator[AreaFile]:
    if entry.sheet is None:
        entry = detect_format(entry)
        if entry.file_format in ("zip", "workbook"):
            for part in expand_entry(entry):
                if part.sheet is not None or not NOT_DATA_NAME.fullmatch(part.name):
                    yield from _read_entry(part)
            return
        if (boundaries := read_boundaries(entry)) is not None:
            yield AreaFile(entry, "boundaries", boundaries)
            return
    if table := read_table(entry):
        yield AreaFile(entry, *table)


def _check_editions(files: list[AreaFile]) -> None:
    """Each edition revises earlier years, so figures from two must not be mixed."""
    first_files: dict[str | None, AreaFile] = {}
    seen: dict[tuple[object, ...], tuple[AreaFile, Record]] = {}
    for file in files:
        first = first_files.setdefault(file.kind, file)
        if _get_last_year(first) != _get_last_year(file) or (
            file.kind == "boundaries" and file.records != first.records
        ):
            raise UserError(
                f"{first.entry.name} and {file.entry.name} are different editions of the "
                f"{file.kind}. Keep only the latest edition."
            )
        for record in file.records:
            key = (record["area_code"], record["statistic"], record.get("year"))
            other_file, other = seen.setdefault(key, (file, record))
            if not math.isclose(record.get("value", 0), other.get("value", 0)):
                names = " and ".join(dict.fromkeys([other_file.entry.name, file.entry.name]))
                raise UserError(
                    f"{key[0]} has two different figures of {key[1]} for {key[2]}, in {names}. "
                    "Keep only the latest edition."
                )


def _get_last_year(file: AreaFile) -> int:
    return max((record.get("year", 0) for record in file.records), default=0)


def _describe_file(file: AreaFile) -> dict[str, object]:
    entry = file.entry
    row: dict[str, object] = {"file_name": entry.name, "size_bytes": entry.path.lstat().st_size}
    if file.kind is None:
        return row | {"reason_not_read": "not a data file"}
    with entry.path.open("rb") as stream:
        sha256 = hashlib.file_digest(stream, "sha256").hexdigest()
    return row | {
        "kind": file.kind,
        "layout": LAYOUTS[file.kind],
        "file_format": entry.file_format,
        "size_bytes": entry.path.stat().st_size,
        "sha256": sha256,
        "records": len(file.records),
        "contents": file.records,
    }
