"""Listing the files of a source, each with how to read it or why it is not read."""

import hashlib
import json
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from functools import partial
from pathlib import Path

import pyarrow
from duckdb import DuckDBPyRelation

from road_casualties.errors import UserError
from road_casualties.inputs.columns import ADMISSION_KINDS, Column, load_columns, normalise_name
from road_casualties.inputs.containers import BLOCK_BYTES, Entry
from road_casualties.inputs.directory import (
    SOURCE_DIRECTORIES,
    check_file_count,
    get_input_directory,
    has_hes_files,
    list_files,
)
from road_casualties.inputs.extra_columns import locate_extra_columns, parse_extra_names
from road_casualties.inputs.headers import Header
from road_casualties.inputs.recognition import KIND_DIRECTORIES, InputFile, recognise_entry

# Each manifest numbers its files from here, so that `file_id` is unique across both.
FIRST_FILE_IDS = {"stats19_files": 1, "linkage_files": 10_001}
MAXIMUM_ERROR_COUNT = 10
SCHEMA = pyarrow.schema(
    [
        ("file_id", pyarrow.int32()),
        *((name, pyarrow.string()) for name in ("file_name", "kind", "layout", "file_format")),
        ("size_bytes", pyarrow.int64()),
        *((name, pyarrow.string()) for name in ("sha256", "reason_not_read")),
        ("column_names", pyarrow.list_(pyarrow.string())),
        ("first_year", pyarrow.int32()),
        ("extra_names", pyarrow.list_(pyarrow.string())),
        *((name, pyarrow.string()) for name in ("path", "member", "sheet", "header")),
    ]
)


def create_manifest(name: str, seed: DuckDBPyRelation, settings: DuckDBPyRelation) -> pyarrow.Table:
    """Return the rows of the manifest model `name`, from `input_columns` and `input_settings`."""
    values = dict(zip(settings.columns, settings.fetchall()[0], strict=True))
    root = get_input_directory()
    columns = load_columns(seed, json.loads(values["input_column_names"]))
    files = find_files(root, name, columns, values["input_always_read_postcodes"])
    setting = values["admission_extra_columns"] if name == "linkage_files" else None
    extra_names = parse_extra_names(setting, columns)
    locate_extra_columns(
        {f.entry.name: f.header for f in files if f.header and f.kind in ADMISSION_KINDS},
        extra_names,
    )
    paths = {file.entry.path for file in files if file.header}
    with ThreadPoolExecutor() as pool:
        hashes = dict(zip(paths, pool.map(_hash_file, paths), strict=True))
    first_year = values["first_year_with_hes" if has_hes_files(root) else "first_year_without_hes"]
    rows = [
        describe_file(file)
        | {"file_id": file_id, "first_year": first_year, "extra_names": extra_names}
        | ({"sha256": hashes[file.entry.path]} if file.header else {})
        for file_id, file in enumerate(files, FIRST_FILE_IDS[name])
    ]
    return pyarrow.Table.from_pylist(rows, SCHEMA)


def find_files(
    root: Path, manifest: str, columns: Sequence[Column], always_read_postcodes: bool = False
) -> list[InputFile]:
    """Return the files that `manifest` lists, or raise one error with every fault among them.

    `stats19_files` also lists the files that are in no source's subdirectory.
    """
    if not any(root.glob("stats19/", case_sensitive=False)):
        state = "has no stats19 subdirectory" if root.is_dir() else "is not a directory"
        raise UserError(
            f"{root} {state}. Set ROAD_CASUALTIES_DATA to the directory that holds stats19/."
        )
    directories = SOURCE_DIRECTORIES[manifest]
    files: list[InputFile] = []
    others: list[InputFile] = []
    for path in list_files(root):
        entry = Entry(path, path.relative_to(root).as_posix())
        directory = InputFile(entry).directory
        if directory == "truth":
            others.append(InputFile(entry, reason_not_read="the simulator's truth"))
        elif directory in directories:
            files.extend(recognise_entry(entry, columns))
            check_file_count(root, len(files))
        elif directory not in SOURCE_DIRECTORIES["area_files"]:
            others.extend(recognise_entry(entry, columns, opens_containers=False))
    _skip_ons_copies(files)
    errors = [file.error for file in files if file.error]
    errors += [*_find_misplaced_files(files + others, directories), *_find_failed_copies(files)]
    if manifest == "stats19_files":
        _raise_errors(errors or list(_find_missing_stats19_tables(files)))
        outside = [file for file in others if file.directory not in KIND_DIRECTORIES.values()]
        for file in outside:
            file.skip(file.reason_not_read or "not a table that the project reads")
        files += outside
    else:
        _raise_errors(errors or list(_find_missing_linkage_tables(files + others)))
        if not always_read_postcodes and all(file.kind not in ADMISSION_KINDS for file in files):
            for file in files:
                if file.header:
                    file.skip("only linkage needs it, and there is no file of admissions")
        _choose_person_column(files, columns)
    _skip_extracted_members(files)
    return files


def _raise_errors(errors: list[str]) -> None:
    if len(errors) > MAXIMUM_ERROR_COUNT:
        errors[MAXIMUM_ERROR_COUNT:] = [f"{len(errors) - MAXIMUM_ERROR_COUNT} more files failed."]
    if errors:
        raise UserError("\n".join(errors))


def _find_misplaced_files(files: list[InputFile], directories: Sequence[str]) -> Iterator[str]:
    for file in files:
        expected = KIND_DIRECTORIES.get(file.kind or "", file.directory)
        if expected != file.directory and {expected, file.directory} & set(directories):
            yield f"{file.name} looks like a file of {file.kind}. Move it to {expected}/."


def _find_failed_copies(files: list[InputFile]) -> Iterator[str]:
    """Find files that hold no table but are named as one is, apart from digits such as a year."""
    patterns = {re.sub(r"\d+", "#", file.entry.name) for file in files if file.header}
    for file in files:
        is_skipped = file.reason_not_read and file.entry.sheet is None
        if is_skipped and re.sub(r"\d+", "#", file.entry.name) in patterns:
            yield (
                f"{file.name} is named like a data file, but is empty or holds no table. "
                "Copy or download it again, or remove it."
            )


def _find_missing_stats19_tables(files: list[InputFile]) -> Iterator[str]:
    for kind in ("collisions", "vehicles", "casualties"):
        if all(file.kind != kind for file in files):
            yield f"stats19/ has no file of {kind}. Add DfT's file for the same years."


def _find_missing_linkage_tables(files: list[InputFile]) -> Iterator[str]:
    kinds = {file.kind for file in files}
    if "hes_diagnoses" in kinds and "hes_episodes" not in kinds:
        yield "hes/ has diagnoses but no file of episodes. Add it."
    if kinds.isdisjoint(ADMISSION_KINDS):
        return
    # Without home positions, different people who agree on everything else would be linked.
    if "postcodes" not in kinds and any(
        file.has_column("homeadd") or file.has_column("postcode") for file in files
    ):
        yield (
            "postcodes/ has no NSPL or ONSPD file (columns pcds, lat and long), which linkage "
            "needs. Add it."
        )
    if any(file.has_column("casualty_postcode") for file in files):
        return
    for file in files:
        names = file.header.names if file.header else []
        for name in names if file.kind in ("casualties", "casualty_homes") else []:
            if "postcode" in normalise_name(name):
                yield (
                    f"{file.name} has a column {name}, which is not read. If it is the casualty's "
                    f"home, set input_column_names to {{{name}: casualty_postcode}}; if not, "
                    "remove it."
                )


def _skip_ons_copies(files: list[InputFile]) -> None:
    """ONS's download repeats the postcode file as fixed-width text, and split by postal area."""
    lookups = [file.name for file in files if file.kind == "postcodes"]
    stems, parents = {name.with_suffix("") for name in lookups}, {name.parent for name in lookups}
    for file in files:
        if file.name.parent.name.startswith("multi_") and file.name.parent.parent in parents:
            file.skip("repeats the whole postcode file above it")
        elif file.error and file.name.suffix == ".txt" and file.name.with_suffix("") in stems:
            file.skip("repeats the postcode file as fixed-width text")


def _skip_extracted_members(files: list[InputFile]) -> None:
    """Skip each zip member whose size and CRC are those of a file that is also read."""
    extracted = [file.entry.path for file in files if file.header and not file.entry.member]
    for file in files:
        if file.header and file.entry.member:
            with zipfile.ZipFile(file.entry.path) as archive:
                member = archive.getinfo(file.entry.member)
            same_size = (path for path in extracted if path.stat().st_size == member.file_size)
            if member.CRC in map(_compute_crc, same_size):
                file.skip("an extracted copy is read")


def _choose_person_column(files: list[InputFile], columns: Sequence[Column]) -> None:
    """Use the first identifier that every extract has, if any, so that people match across them."""
    [person] = [column for column in columns if column.name == "token_person_id"]
    headers = [file.header for file in files if file.header and file.kind == "hes_episodes"]
    names = [list(map(normalise_name, header.names)) for header in headers]
    for shared in person.accepted_names:
        if all(each.count(shared) == 1 for each in names):
            for header, each in zip(headers, names, strict=True):
                header.match.positions[person.name] = [each.index(shared)]
            return


def _compute_crc(path: Path) -> int:
    crc = 0
    with path.open("rb") as stream:
        for block in iter(partial(stream.read, BLOCK_BYTES), b""):
            crc = zlib.crc32(block, crc)
    return crc


def _hash_file(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def describe_file(file: InputFile) -> dict[str, object]:
    entry = file.entry
    row: dict[str, object] = {
        "file_name": entry.name,
        "size_bytes": entry.path.lstat().st_size,
        "reason_not_read": file.reason_not_read,
    }
    if file.header is None:
        return row
    return row | {
        "size_bytes": entry.path.stat().st_size,
        "kind": file.kind,
        "layout": _get_layout(file.header),
        "file_format": entry.file_format,
        "column_names": list(file.header.match.positions),
        "path": str(entry.path.absolute()),
        "member": entry.member,
        "sheet": entry.sheet,
        "header": json.dumps(asdict(file.header)),
    }


def _get_layout(header: Header) -> str:
    names = set(map(normalise_name, header.names))
    directory = KIND_DIRECTORIES[header.match.kind]
    if header.match.kind == "postcodes":
        return "ONSPD" if {"lsoa01", "lsoa01cd"} & names else "NSPL"
    if directory != "stats19":
        return "HES APC" if directory == "hes" else header.match.kind
    if "collisionindex" in names:
        return "collision_index"
    return "accident_index" if "accidentyear" in names else "CamelCase"
