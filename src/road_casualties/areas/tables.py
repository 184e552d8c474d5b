"""Reading ONS's population indicators and DfT's traffic tables, from text or a worksheet."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from typing import Any

from road_casualties.errors import UserError
from road_casualties.inputs.columns import normalise_name
from road_casualties.inputs.containers import Entry, open_text, read_sheet
from road_casualties.inputs.formats import MISSING_TEXT, PADDING, parse_dates, parse_numbers

type Record = dict[str, Any]
type NumberedRow = tuple[int, list[str]]

SEPARATORS = ",;\t|"
HEADER_SEARCH_ROWS = 50
KILOMETRES_PER_MILE = 1.609344
AREA_CODE = re.compile(r"[A-Z]\d{8}")
KIND_COLUMNS = {
    "population": ("areacd", "indicator", "period", "observation"),
    "traffic": ("localauthorityorregioncode", "units"),
}
# The keys of the next three mappings are the publishers' labels, after `normalise_name`.
POPULATION_STATISTICS = {
    "populationcount": "residents",
    "populationdensity": "residents_per_square_kilometre",
    "percentageofthepopulationaged0to15": "percent_aged_0_to_15",
    "percentageofthepopulationaged65": "percent_aged_65_and_over",
}
TRAFFIC_STATISTICS = {
    "allmotorvehicles": "vehicle_miles",
    "lightcommercialvehicles": "van_miles",
    "heavygoodsvehicles": "goods_vehicle_miles",
    "carsandtaxis": "car_miles",
}
MILES_PER_UNIT = {"millionvehiclekilometres": 1e6 / KILOMETRES_PER_MILE, "millionvehiclemiles": 1e6}
# The Government Analysis Function's shorthand for a cell with no value, such as [x].
SHORTHAND = re.compile(r"\[[a-z]\]", re.IGNORECASE)


@dataclass(frozen=True)
class Header:
    kind: str
    names: list[str]
    separator: str
    row_number: int
    title: str


def read_table(entry: Entry) -> tuple[str, list[Record]] | None:
    """Return the table's kind and records, or None if `entry` has neither kind's header."""
    header = _find_header(entry)
    if header is None:
        return None
    for name in KIND_COLUMNS[header.kind]:
        if header.names.count(name) > 1:
            raise UserError(f"{entry.name} has two columns named {name}. Remove one.")
    read_records = _read_population if header.kind == "population" else _read_traffic
    try:
        records = read_records(entry.name, header, _read_body(entry, header))
    except csv.Error as error:
        raise UserError(f"{entry.name} is not valid CSV: {error}. Download it again.") from None
    if not records:
        raise UserError(f"{entry.name} has no figures of {header.kind}. Download it again.")
    return header.kind, records


def _read_rows(entry: Entry, separator: str) -> Generator[list[str]]:
    if entry.sheet is not None:
        yield from read_sheet(entry)
        return
    with open_text(entry) as stream:
        yield from csv.reader(stream, delimiter=separator, skipinitialspace=True)


def _find_header(entry: Entry) -> Header | None:
    for separator in SEPARATORS if entry.sheet is None else ",":
        title = ""
        try:
            with closing(_read_rows(entry, separator)) as rows:
                for number, row in enumerate(islice(rows, HEADER_SEARCH_ROWS), start=1):
                    names = list(map(normalise_name, row))
                    for kind, required in KIND_COLUMNS.items():
                        if set(required) <= set(names):
                            return Header(kind, names, separator, number, title)
                    title += " ".join(row)
        except csv.Error:
            continue
    return None


def _read_body(entry: Entry, header: Header) -> Iterator[NumberedRow]:
    """Yield the rows under the header, except blank rows, footnotes and repeated headers."""
    code_index = header.names.index(KIND_COLUMNS[header.kind][0])
    width = max(index for index, name in enumerate(header.names) if name) + 1
    rows = enumerate(_read_rows(entry, header.separator), start=1)
    for number, row in islice(rows, header.row_number, None):
        code = row[code_index].strip(PADDING).upper() if code_index < len(row) else ""
        if AREA_CODE.fullmatch(code):
            if len(row) < width or any(cell.strip() for cell in row[len(header.names) :]):
                raise UserError(
                    f"{entry.name}, row {number}, has {len(row)} fields and the header has "
                    f"{width}. Download the file again."
                )
            row[code_index] = code
            yield number, row
        elif sum(bool(cell.strip(PADDING)) for cell in row) > 2 and (
            normalise_name(code) != header.names[code_index]
        ):
            raise UserError(
                f"{entry.name}, row {number}, has no ONS area code, such as E08000035. "
                "Correct or remove the row."
            )


def _read_population(name: str, header: Header, rows: Iterator[NumberedRow]) -> list[Record]:
    code, indicator, period, value = map(header.names.index, KIND_COLUMNS["population"])
    statistics: dict[str, str | None] = {}
    selected = []
    for number, row in rows:
        if row[indicator] not in statistics:
            statistics[row[indicator]] = POPULATION_STATISTICS.get(normalise_name(row[indicator]))
        if statistic := statistics[row[indicator]]:
            selected.append((number, row[code], statistic, row[period].strip(PADDING), row[value]))
    if "residents" not in statistics.values():
        raise UserError(f"{name} has no row of the indicator Population count. Download it again.")
    dates = parse_dates(Counter(row[3] for row in selected)).values
    records = []
    for statistic in POPULATION_STATISTICS.values():
        group = [row for row in selected if row[2] == statistic]
        # A count is a whole number, which shows that 91,773 has no decimal comma.
        is_valid = _is_count if statistic == "residents" else _is_not_negative
        values = _parse_values(name, [(row[0], row[4]) for row in group], is_valid)
        for (number, area_code, _, period_text, _), parsed in zip(group, values, strict=True):
            if not (date := dates[period_text]):
                raise UserError(f"{name}, row {number}, has a period that is not a date.")
            if parsed is not None:
                records.append(_create_record(area_code, statistic, date.year, parsed))
    return records


def _read_traffic(name: str, header: Header, rows: Iterator[NumberedRow]) -> list[Record]:
    if "trunk" in header.title.lower():
        raise UserError(
            f"{name} leaves out trunk roads, whose collisions are in the estimates. Use tables "
            "TRA8904 and TRA8905."
        )
    code, units = map(header.names.index, KIND_COLUMNS["traffic"])
    vehicle = header.names.index("vehicle") if "vehicle" in header.names else None
    years = {
        index: int(match[1])
        for index, column in enumerate(header.names)
        if (match := re.fullmatch(r"(\d{4})(note.*)?", column))
    }
    cells, keys = [], []
    for number, row in rows:
        label = "allmotorvehicles" if vehicle is None else normalise_name(row[vehicle])
        statistic, miles = (
            TRAFFIC_STATISTICS.get(label),
            MILES_PER_UNIT.get(normalise_name(row[units])),
        )
        if statistic is None or miles is None:
            column = "Units" if statistic else "Vehicle"
            raise UserError(
                f"{name}, row {number}, has an unknown value of {column}. Use DfT's tables "
                "TRA8904 and TRA8905 as published."
            )
        cells += [(number, row[index]) for index in years]
        keys += [(row[code], statistic, year, miles) for year in years.values()]
    return [
        _create_record(area_code, statistic, year, value * miles)
        for (area_code, statistic, year, miles), value in zip(
            keys, _parse_values(name, cells, _is_not_negative), strict=True
        )
        if value is not None
    ]


def _is_count(value: float) -> bool:
    return value >= 0 and value.is_integer()


def _is_not_negative(value: float) -> bool:
    return value >= 0


def _parse_values(
    name: str, cells: Sequence[tuple[int, str]], is_valid: Callable[[float], bool]
) -> list[float | None]:
    """Parse (row number, text) pairs in one number format. A missing value is None."""
    texts = [text.strip(PADDING) for _, text in cells]
    counts = Counter(
        text for text in texts if text.upper() not in MISSING_TEXT and not SHORTHAND.fullmatch(text)
    )
    column = parse_numbers(counts, is_valid, {})
    for (number, _), text in zip(cells, texts, strict=True):
        if text in column.ambiguous_texts:
            raise UserError(
                f"{name}, row {number}, has a number whose comma could mark decimals or "
                "thousands. Save it without thousands separators."
            )
        if text in counts and (column.values[text] is None or not is_valid(column.values[text])):
            raise UserError(f"{name}, row {number}, has a figure that is not a valid number.")
    return [column.values.get(text) for text in texts]


def _create_record(area_code: str, statistic: str, year: int, value: float) -> Record:
    return {"area_code": area_code, "statistic": statistic, "year": year, "value": value}
