"""Parsing the distinct values of one column of one file, in the one format that fits them best."""

import datetime as dt
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Any
from zoneinfo import ZoneInfo

from road_casualties.inputs.columns import normalise_name

type Parser = Callable[[str], Any]

PADDING = " \"'\t\r\n\xa0\ufeff"
# What people and programs write for a missing value, in upper case.
MISSING_TEXT = (
    *("", "-", ".", "-1", "-1.0", "-1,0", "NA", "N/A", "<NA>", "NAN", "NAT", "NONE"),
    *("NULL", "\\N", "UNDEFINED", "UNKNOWN (SELF REPORTED)", "DATA MISSING OR OUT OF RANGE"),
    "CODE DEPRECATED",
)
# A spreadsheet's error values, such as #N/A and #DIV/0!, which are unreadable and not missing.
SPREADSHEET_ERROR = r"#(N/A|[A-Z_]+(/0)?[!?]|GETTING_DATA|#+)"
BOOLEANS = dict.fromkeys(("TRUE", "T", "YES", "Y", "1"), True) | dict.fromkeys(
    ("FALSE", "F", "NO", "N", "0"), False
)
FIRST_STATS19_YEAR = 1979
SPREADSHEET_EPOCH = dt.date(1899, 12, 30)
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
TIMESTAMP = re.compile(
    r"(?:(?P<date>.*?),?[ T:]+)??(?P<hour>\d{1,2})[:h](?P<minute>\d\d)(?::\d\d(?:[.,]\d+)?)?"
    r"\s*(?:(?P<half>[ap])\.?\s?m\.?)?\s*(?P<zone>Z|UTC|GMT|BST|[+-]\d\d(?::?\d\d)?)?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class ParsedColumn:
    values: dict[str, Any]
    # The texts that a second format, which fits the column as well, reads differently.
    ambiguous_texts: set[str]


def parse_numbers(
    counts: Mapping[str, int], is_valid: Callable[[float], bool], labels: Mapping[str, float]
) -> ParsedColumn:
    """Parse numbers or their labels, with either a decimal point or a decimal comma."""

    def parse_number_or_label(text: str, decimal_mark: str) -> float | None:
        number = _parse_number(text, decimal_mark)
        return labels.get(normalise_name(text)) if number is None else number

    parsers = [partial(parse_number_or_label, decimal_mark=mark) for mark in ".,"]
    column = _merge_readings(_find_best_readings(counts, parsers, is_valid))
    # Where nothing shows a decimal comma, 9.000 is nine.
    return ParsedColumn(column.values, {text for text in column.ambiguous_texts if "," in text})


def parse_dates(counts: Mapping[str, int]) -> ParsedColumn:
    """Parse dates. Those in digits alone share one order of day, month and year."""
    # British midnights that were converted to UTC and lost their zone are at 00:00 or 23:00.
    clocks = {m.group("hour", "minute") for text in counts if (m := TIMESTAMP.fullmatch(text))}
    is_utc = clocks <= {("00", "00"), ("23", "00")}
    parsers = [partial(_parse_date, order=order, is_utc=is_utc) for order in ("dmy", "mdy", "ymd")]
    readings = _find_best_readings(counts, parsers)
    # Days that are taken for two-digit years spread a file over up to 31 years.
    year_counts = [len({date.year for date in each.values() if date}) for each in readings]
    limit = max(12, 2 * min(year_counts))
    return _merge_readings([r for r, n in zip(readings, year_counts, strict=True) if n < limit])


def parse_times(counts: Mapping[str, int]) -> ParsedColumn:
    """Parse times of day as minutes after midnight."""
    parsers = [partial(_parse_time, form=form) for form in ("hhmm", "fraction", "hh.mm")]
    return _merge_readings(_find_best_readings(counts, parsers))


def parse_booleans(counts: Mapping[str, int]) -> ParsedColumn:
    return ParsedColumn({text: BOOLEANS.get(_normalise_code(text)) for text in counts}, set())


def parse_text_codes(counts: Mapping[str, int], labels: Mapping[str, str]) -> ParsedColumn:
    codes = {
        text: _normalise_code(text)
        for text in counts
        if text.upper() not in MISSING_TEXT and not re.fullmatch(SPREADSHEET_ERROR, text.upper())
    }
    values = {text: labels.get(normalise_name(code), code) for text, code in codes.items()}
    return ParsedColumn(dict.fromkeys(counts) | values, set())


def _find_best_readings(
    counts: Mapping[str, int],
    parsers: Sequence[Parser],
    is_valid: Callable[[Any], bool] = lambda _: True,
) -> list[dict[str, Any]]:
    """Return the readings by the parsers that give a valid value for the most rows."""
    readings = [{text: parse(text) for text in counts} for parse in parsers]
    scores = [
        sum(counts[text] for text, value in each.items() if value is not None and is_valid(value))
        for each in readings
    ]
    return [each for each, score in zip(readings, scores, strict=True) if score == max(scores)]


def _merge_readings(readings: list[dict[str, Any]]) -> ParsedColumn:
    first, *others = readings
    differing = {text for each in others for text in each if each[text] not in (None, first[text])}
    return ParsedColumn(first, differing)


def _normalise_code(text: str) -> str:
    return re.sub(r"^(\d+)[.,]0+$", r"\1", text.upper())


def _parse_number(text: str, decimal_mark: str) -> float | None:
    text = text.replace("\N{MINUS SIGN}", "-")
    group = r"[,\s]" if decimal_mark == "." else r"[.\s]"
    digits = rf"(\d*|[1-9]\d{{0,2}}({group}\d{{3}})+)"
    if not re.fullmatch(rf"[+-]?(?=.?\d){digits}([{decimal_mark}]\d*)?([eE][+-]?\d+)?", text, re.U):
        return None
    try:
        return float(re.sub(group, "", text).replace(decimal_mark, "."))
    except ValueError:
        return None


def _parse_date(text: str, order: str, is_utc: bool) -> dt.date | None:
    timestamp = TIMESTAMP.fullmatch(text)
    if timestamp is None:
        return _parse_day(text, order)
    date = _parse_day(timestamp["date"] or "", order)
    minutes = _get_minutes(timestamp)
    if date is None or minutes is None:
        return None
    zone = timestamp["zone"] or ("Z" if is_utc else None)
    return _convert_to_british_time(date, minutes, zone).date()


@cache
def _parse_day(text: str, order: str) -> dt.date | None:
    text = text.lower()
    if match := re.fullmatch(r"(\d{5})([.,]\d+)?", text):
        date = SPREADSHEET_EPOCH + dt.timedelta(int(match[1]))
        # SAS and Stata count days from 1960, which this would put before 1979.
        return date if date.year >= FIRST_STATS19_YEAR else None
    if match := re.fullmatch(r"(\d{4})(\d\d)(\d\d)([.,]0+)?", text):
        return _create_date(*match.group(1, 2, 3))
    text = re.sub(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(st|nd|rd|th)\b", "", text)
    numbers, words = re.findall(r"[0-9]+", text), re.findall(r"[a-z]+", text)
    if len(numbers) == 2 and len(words) == 1 and words[0][:3] in MONTHS:
        day, year = numbers[::-1] if len(numbers[0]) == 4 else numbers
        return _create_date(year, str(MONTHS.index(words[0][:3]) + 1), day)
    if len(numbers) != 3 or words:
        return None
    parts = dict(zip("ymd" if len(numbers[0]) == 4 else order, numbers, strict=True))
    return _create_date(parts["y"], parts["m"], parts["d"])


def _create_date(year: str, month: str, day: str) -> dt.date | None:
    if len(year) not in (2, 4) or max(len(month), len(day)) > 2:
        return None
    century = 0 if len(year) == 4 else 2000 if int(year) < 69 else 1900
    try:
        return dt.date(century + int(year), int(month), int(day))
    except ValueError:
        return None


def _parse_time(text: str, form: str) -> int | None:
    if timestamp := TIMESTAMP.fullmatch(text):
        minutes = _get_minutes(timestamp)
        if minutes is None or not timestamp["zone"]:
            return minutes
        # Without the date, nothing shows whether summer time applied.
        date = _parse_day(timestamp["date"] or "", "dmy")
        if date is None:
            return None
        local = _convert_to_british_time(date, minutes, timestamp["zone"])
        return local.hour * 60 + local.minute
    if form == "fraction":
        fraction = _parse_number(text.replace(",", "."), ".")
        return round(fraction * 1440) % 1440 if fraction is not None and 0 <= fraction < 1 else None
    if form == "hhmm":
        match = re.fullmatch(r"([0-9]{1,4})([.,]0)?", text)
        return match and _count_minutes(*divmod(int(match[1]), 100))
    match = re.fullmatch(r"([0-9]{1,2})(?:[.,]([0-9]{1,2}))?", text)
    return match and _count_minutes(int(match[1]), int((match[2] or "").ljust(2, "0")))


def _get_minutes(timestamp: re.Match[str]) -> int | None:
    hour = int(timestamp["hour"])
    if timestamp["half"]:
        if hour > 12:
            return None
        hour = hour % 12 + (12 if timestamp["half"].lower() == "p" else 0)
    return _count_minutes(hour, int(timestamp["minute"]))


def _count_minutes(hour: int, minute: int) -> int | None:
    minutes = hour * 60 + minute
    return minutes % 1440 if minute < 60 and minutes <= 1440 else None


def _convert_to_british_time(date: dt.date, minutes: int, zone: str | None) -> dt.datetime:
    moment = dt.datetime.combine(date, dt.time(*divmod(minutes, 60)))
    # Earlier dates are placeholders, such as 1800-01-01 and 1970-01-01.
    if zone is None or not FIRST_STATS19_YEAR <= date.year <= 2100:
        return moment
    digits = re.sub(r"\D", "", zone).ljust(4, "0") if zone.upper() != "BST" else "0100"
    offset = dt.timedelta(hours=int(digits[:2]), minutes=int(digits[2:]))
    utc = moment + offset if zone.startswith("-") else moment - offset
    return utc.replace(tzinfo=dt.UTC).astimezone(ZoneInfo("Europe/London"))
