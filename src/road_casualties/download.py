"""Fetching DfT's open STATS19 files, and ONS's population and boundaries.

Files arrive in a hidden directory, which no build reads. A year's three files move out of it
together, once all are complete.
"""

import csv
import re
import shutil
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import date
from http import HTTPStatus
from pathlib import Path

import duckdb
import requests
from rich.progress import Progress

from road_casualties.areas.manifest import read_area_file
from road_casualties.errors import UserError
from road_casualties.files import write_atomically
from road_casualties.inputs.containers import Entry
from road_casualties.inputs.scan import escape_glob

TABLES = ["collision", "vehicle", "casualty"]
LAST_FIVE = "last-5-years"
EVERY_YEAR = "1979-latest-published-year"
FIRST_YEAR = 1979
ATTEMPTS = 5
TIMEOUT_SECONDS = 60
# Each path names a commit in one of ONS's repositories, so its content does not change.
AREA_PATHS = [
    "explore-local-statistics-data/8d9523dc6a48f4f2678cd60aeeaa49b9a6a25ff3/"
    "population-indicators/population-indicators.csv",
    "uk-topojson/aa84341201698f59b26998ca39d2b578df4b6d78/output/topo.json",
]


class NotPublishedError(UserError):
    """The site has no file of that name."""


def parse_years(text: str) -> list[int]:
    """The years in text such as `2024`, `2016-2025` or `2019,2022-2024`."""
    years: set[int] = set()
    for part in text.split(","):
        found = re.fullmatch(r"\s*(\d{4})(?:\s*-\s*(\d{4}))?\s*", part)
        first, last = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
        if not FIRST_YEAR <= first <= last:
            raise UserError(
                f"'{part}' is not a year or a range of years from {FIRST_YEAR} onwards. "
                "Write, for example, 2024 or 2016-2025 or 2019,2023."
            )
        years.update(range(first, last + 1))
    return sorted(years)


def get_file_name(table: str, period: int | str) -> str:
    return f"dft-road-casualty-statistics-{table}-{period}.csv"


@dataclass
class Downloader:
    base_url: str
    data: Path
    progress: Progress
    refresh: bool = False
    initial_backoff_seconds: float = 1.0
    has_unstated_length: bool = field(default=False, init=False)

    @property
    def directory(self) -> Path:
        return self.data / "stats19"

    @property
    def incoming(self) -> Path:
        return self.directory / ".incoming"

    def download(self, years: Sequence[int]) -> None:
        """Fetch these years, or with none given, DfT's file of the latest five."""
        self.incoming.mkdir(parents=True, exist_ok=True)
        try:
            if years:
                self._download_years(years)
            else:
                self._download_period(LAST_FIVE)
        finally:
            shutil.rmtree(self.incoming, ignore_errors=True)

    def download_areas(self, base_url: str) -> None:
        """Fetch ONS's population and boundaries from `base_url` into `areas/`."""
        for relative_path in AREA_PATHS:
            path = self.data / "areas" / Path(relative_path).name
            if path.is_file() and not self.refresh:
                self.progress.console.print(f"{path.name}: already here")
                continue
            with write_atomically(path) as temporary_path:
                url = f"{base_url.rstrip('/')}/{relative_path}"
                self._fetch(url, temporary_path, _check_area_file)
            self.progress.console.print(f"{path.name}: saved")

    def _download_years(self, years: Sequence[int]) -> None:
        older = []
        for year in sorted(years, reverse=True):
            try:
                self._download_period(year)
            except NotPublishedError:
                older.append(year)
        if not older:
            return
        # A recent year has its own files once it is out, so spare the user the large ones.
        if unpublished := [year for year in older if year >= date.today().year - 2]:
            raise UserError(
                f"{self.base_url} has no files for {_format_years(unpublished)}, which may not be "
                "published yet. Run again with other years: whole years already fetched are kept."
            )
        self._extract_from_series(sorted(older))

    def _download_period(self, period: int | str) -> None:
        names = [get_file_name(table, period) for table in TABLES]
        if not self.refresh and all((self.directory / name).is_file() for name in names):
            self.progress.console.print(f"{period}: already here (--refresh fetches it again)")
            return
        self._fetch_period(period)
        self._move_into_place(period)

    def _fetch_period(self, period: int | str) -> list[Path]:
        """Fetch the three files. If a reply did not state its length, they must also agree."""
        for _ in range(ATTEMPTS):
            self.has_unstated_length = False
            paths = [self.incoming / get_file_name(table, period) for table in TABLES]
            for path in paths:
                self._fetch(f"{self.base_url.rstrip('/')}/{path.name}", path, _check_complete)
            if not self.has_unstated_length or _do_tables_agree(*paths):
                return paths
            self.progress.console.print(f"{period}: a file is truncated, trying again")
        raise UserError(
            f"The files for {period} could not be fetched: they do not hold the same collisions, "
            "so one is truncated. Try again later."
        )

    def _extract_from_series(self, years: list[int]) -> None:
        self.progress.console.print(
            f"There are no single-year files for {_format_years(years)}. Taking them from the "
            f"files that start in {FIRST_YEAR}, which are far larger."
        )
        for table, series in zip(TABLES, self._fetch_period(EVERY_YEAR), strict=True):
            _split_years(
                series, {year: self.incoming / get_file_name(table, year) for year in years}
            )
            series.unlink()
        for year in years:
            self._move_into_place(year)

    def _move_into_place(self, period: int | str) -> None:
        for table in TABLES:
            name = get_file_name(table, period)
            (self.incoming / name).replace(self.directory / name)
        self.progress.console.print(f"{period}: collisions, vehicles and casualties saved")

    def _fetch(self, url: str, path: Path, check: Callable[[Path, str], None]) -> None:
        for attempt in range(1, ATTEMPTS + 1):
            try:
                self._stream(url, path)
                check(path, url)
                break
            except (requests.RequestException, EOFError) as error:
                # A malformed address is a ValueError, and will be no better next time.
                if attempt == ATTEMPTS or isinstance(error, ValueError):
                    raise UserError(f"{url} could not be fetched: {error}") from None
                self.progress.console.print(f"{path.name}: attempt {attempt} failed, trying again")
                time.sleep(self.initial_backoff_seconds * 2 ** (attempt - 1))

    def _stream(self, url: str, path: Path) -> None:
        with requests.get(url, stream=True, timeout=TIMEOUT_SECONDS) as response:
            status = response.status_code
            if status >= 500 or status in (408, 429):
                response.raise_for_status()
            if status != HTTPStatus.OK:
                error = NotPublishedError if status in (404, 410) else UserError
                raise error(f"{url} could not be fetched: {status} {response.reason}")
            size = response.headers.get("Content-Length", "")
            task = self.progress.add_task(path.name, total=int(size) if size.isdigit() else None)
            try:
                with path.open("wb") as file:
                    for chunk in response.iter_content(1 << 20):
                        file.write(chunk)
                        self.progress.update(task, completed=response.raw.tell())
            finally:
                self.progress.remove_task(task)
            # Such a reply ends when the connection closes, so a truncated one raises no error.
            if not size.isdigit():
                self.has_unstated_length = True
                if path.suffix == ".csv" and not _ends_with_newline(path):
                    raise EOFError("the file is truncated")


def _read_header(path: Path) -> list[str]:
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        return _split_fields(file.readline(1 << 16))


def _split_fields(line: str) -> list[str]:
    return next(csv.reader([line]), [])


def _check_complete(path: Path, url: str) -> None:
    """Catch a proxy's sign-in page, and a cut in a reply that did not state its length."""
    header = _read_header(path)
    if header and not {"collision_index", "accident_index"} & {name.lower() for name in header}:
        raise UserError(f"{url} is not a STATS19 file. A proxy may have answered in its place.")
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - (1 << 16)))
        lines = file.read().decode(errors="replace").strip().splitlines()
    if len(lines) < 2 or len(_split_fields(lines[-1])) != len(header):
        raise EOFError("the file is truncated")


def _check_area_file(path: Path, url: str) -> None:
    try:
        read_area_file(Entry(path, path.name))
    except UserError:
        raise UserError(
            f"{url} is truncated, or is not ONS's file. A proxy may have answered in its place."
        ) from None


def _ends_with_newline(path: Path) -> bool:
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - 1))
        return file.read() == b"\n"


def _do_tables_agree(collisions: Path, vehicles: Path, casualties: Path) -> bool:
    """Whether all hold the same collisions, with as many rows as the collision file states."""
    tables = [
        duckdb.read_csv(escape_glob(path), header=True, all_varchar=True, sep=",")
        for path in (collisions, vehicles, casualties)
    ]
    key = "columns('(?i)^(collision|accident)_index$')"
    totals = [table.aggregate(f"count(distinct {key}), count(*)").fetchall()[0] for table in tables]
    for name, (_, row_count) in zip(("vehicles", "casualties"), totals[1:], strict=True):
        if f"number_of_{name}" in map(str.lower, tables[0].columns):
            stated = tables[0].aggregate(f"sum(try_cast(number_of_{name} as integer))")
            if row_count < (stated.fetchall()[0][0] or 0):
                return False
    return len({collision_count for collision_count, _ in totals}) == 1


def _split_years(series: Path, paths: dict[int, Path]) -> None:
    """Write each year's rows to its own file, with every value left as it was."""
    column = next(
        (c for c in ("collision_year", "accident_year") if c in _read_header(series)), None
    )
    if column is None:
        raise UserError(f"{series.name} has no column of years, so none can be taken from it.")
    # A database on disk keeps memory flat.
    with duckdb.connect(series.with_suffix(".duckdb")) as connection:
        try:
            connection.execute(
                f"""
                create or replace table chosen as
                from read_csv($path, header = true, all_varchar = true, delim = ',', quote = '"')
                where list_contains($years, {column})
                """,
                {
                    "path": escape_glob(series),
                    "years": [str(year) for year in paths],
                },
            )
        except duckdb.InvalidInputException:
            raise UserError(f"{series.name} is damaged. Try again later.") from None
        found = {
            int(y) for (y,) in connection.sql(f"select distinct {column} from chosen").fetchall()
        }
        if missing := sorted(set(paths) - found):
            raise UserError(f"DfT's files have no records for {_format_years(missing)}.")
        for year, path in paths.items():
            connection.sql(f"from chosen where {column} = '{year}'").write_csv(str(path))


def _format_years(years: Sequence[int]) -> str:
    return ", ".join(map(str, sorted(years)))
