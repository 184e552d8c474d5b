"""Writing an export's directory, so that it never holds a mix of two exports."""

import csv
import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from road_casualties.errors import UserError
from road_casualties.export.csv_files import write_csv
from road_casualties.export.database import is_work_only, open_results
from road_casualties.export.linkage_report import create_linkage_release
from road_casualties.export.release import Release
from road_casualties.export.report import render_report
from road_casualties.export.user_tables import read_user_tables
from road_casualties.export.work_report import create_work_release
from road_casualties.export.workbook import write_workbook
from road_casualties.files import FORMULA_PREFIX

CONTENTS = "contents.csv"
CONTENTS_HEADER = ["file", "title", "source", "notes", "is_simulated"]
# One row of the contents file.
type Entry = tuple[str, str, str, str, bool]


def write_export(
    database: Path,
    output_directory: Path,
    area: str | None = None,
    record_formats: Sequence[str] = (),
) -> list[str]:
    """Write each report with its workbook and CSV files, and return what to tell the user."""
    with open_results(database, area) as results:
        releases = [create_work_release(results, record_formats)]
        # After a failed linkage, the user's tables may be out of date.
        user_tables, warnings = ([], []) if is_work_only(results) else read_user_tables(results)
        if results.has_hes:
            releases.append(create_linkage_release(results, user_tables))
        output_directory.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=output_directory, prefix=".draft-") as staging_directory:
            names = _write_files(releases, Path(staging_directory))
            _replace_export(Path(staging_directory), output_directory, names)
    messages = [
        f"Wrote {name}: {output_directory / release.report_file}, "
        f"{output_directory / release.workbook_file} and the files in {output_directory / 'csv'}"
        for release, name in zip(releases, (releases[0].subtitle, "the linkage"), strict=False)
    ]
    messages += [
        f'The name also belongs to another area. For that one, use --area "{other.full_name}".'
        for other in results.namesakes
        if other.kind == "police_force"
    ]
    messages += dict.fromkeys(f"SIMULATED data. {r.simulated}" for r in releases if r.simulated)
    messages += warnings
    written = {output_directory / each for name in names for each in (name, Path(name).parent)}
    if _list_paths(output_directory) - written:
        messages.append(
            f"{output_directory} also holds other files, which have had no disclosure control."
        )
    return messages


def _write_files(releases: Sequence[Release], directory: Path) -> list[str]:
    """Write every file into `directory`, and return their relative paths."""
    # The worker then has the connection to itself, since pages and workbooks read only these rows.
    for table in (table for release in releases for table in release.tables):
        _ = table.rows
    # DuckDB releases the GIL, so it writes the large files while Python draws the charts.
    with ThreadPoolExecutor(max_workers=1) as executor:
        data_entries = executor.submit(_write_data_files, releases, directory)
        entries = [entry for release in releases for entry in _write_documents(release, directory)]
        entries += data_entries.result()
    rows = [
        [*(re.sub(FORMULA_PREFIX, r"'\1", text) for text in texts), str(is_simulated).lower()]
        for *texts, is_simulated in entries
    ]
    with (directory / CONTENTS).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([CONTENTS_HEADER, *rows])
    return [CONTENTS, *(entry[0] for entry in entries)]


def _write_documents(release: Release, directory: Path) -> list[Entry]:
    (directory / release.report_file).write_text(render_report(release), encoding="utf-8")
    write_workbook(release, directory / release.workbook_file)
    cautions = " ".join(filter(None, [release.provisional, *release.cautions]))
    return [
        (name, release.title, release.disclaimer, cautions, bool(release.simulated))
        for name in (release.report_file, release.workbook_file)
    ]


def _write_data_files(releases: Sequence[Release], directory: Path) -> list[Entry]:
    entries: list[Entry] = []
    (directory / "csv").mkdir()
    # Both reports list their files and settings. The linkage's tables hold the other's rows too.
    tables = {table.name: (table, release) for release in releases for table in release.csv_tables}
    for table, release in tables.values():
        name = f"csv/{table.name}.csv"
        write_csv(table, directory / name, bool(release.provisional))
        notes = filter(None, [release.provisional, *(release.notes[n] for n in table.notes)])
        entries.append((name, table.title, table.source, " ".join(notes), table.is_simulated))
    for release in releases:
        for each in release.data_files:
            (directory / each.name).parent.mkdir(exist_ok=True)
            each.write(directory / each.name)
            note = release.provisional or ""
            entries.append((each.name, each.title, each.source, note, each.is_simulated))
    return entries


def _list_paths(output_directory: Path) -> set[Path]:
    """The files and directories of `output_directory`, to the depth at which an export writes."""
    return {*output_directory.glob("*"), *output_directory.glob("*/*")}


def _list_previous_files(output_directory: Path) -> set[Path]:
    """The files in `output_directory` that an earlier export listed as its own."""
    if not (output_directory / CONTENTS).is_file():
        return set()
    with (output_directory / CONTENTS).open(
        encoding="utf-8-sig", errors="replace", newline=""
    ) as file:
        rows = [row for row in csv.reader(file) if row]
    if rows[:1] != [CONTENTS_HEADER]:
        return set()
    listed = {CONTENTS, *(row[0] for row in rows[1:])}
    return {
        p
        for p in _list_paths(output_directory)
        if p.relative_to(output_directory).as_posix() in listed
    }


def _replace_export(staging_directory: Path, output_directory: Path, names: list[str]) -> None:
    previous_files = _list_previous_files(output_directory)
    for name in names:
        if (output_directory / name).exists() and output_directory / name not in previous_files:
            raise UserError(
                f"{output_directory / name} is not from an earlier export, so nothing was written. "
                "Move it, or choose another --out."
            )
    # The manifest is deleted last, so that a retry after a failed unlink can still read it.
    for path in sorted(previous_files, key=lambda path: path.name == CONTENTS):
        path.unlink()
    for subdirectory in {path.parent for path in previous_files} - {output_directory}:
        if not any(subdirectory.iterdir()):
            subdirectory.rmdir()
    for name in names:
        (output_directory / name).parent.mkdir(exist_ok=True)
        (staging_directory / name).replace(output_directory / name)
