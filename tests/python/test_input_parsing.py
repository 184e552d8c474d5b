"""Each column's format is chosen from all its values, or the column is ambiguous."""

import datetime as dt
from collections import Counter
from functools import cache

import duckdb
import jinja2
import pytest
from harness import ROOT
from hypothesis import given
from hypothesis import strategies as st

from road_casualties.inputs import formats
from road_casualties.inputs.records import create_macros

outward_codes = st.from_regex(r"[A-Y]{1,2}[0-9][A-Z0-9]?", fullmatch=True)
inward_codes = st.from_regex(r"[0-9][A-Z]{2}", fullmatch=True)
dates = st.dates(dt.date(1979, 1, 1), dt.date(2060, 12, 31))
icd10_codes = st.from_regex(r"[A-Z][0-9]{3}", fullmatch=True)
YEAR = [dt.date(2024, 1, 1) + dt.timedelta(days) for days in range(366)]


@cache
def connect():
    connection = duckdb.connect()
    create_macros(connection)
    macros = jinja2.Template((ROOT / "macros/inputs/icd10_codes.sql").read_text()).module
    connection.execute(f"create macro icd10_codes(cell) as {macros.icd10_codes('cell')}")
    return connection


def run_macro(name, *texts):
    query = f"select {name}(cell) from unnest($1::varchar[]) with ordinality t(cell, n) order by n"
    return [row[0] for row in connect().execute(query, [list(texts)]).fetchall()]


def parse_column(parse, texts):
    """Return the values, or "ambiguous"."""
    column = parse(Counter(texts))
    return "ambiguous" if column.ambiguous_texts else [column.values[text] for text in texts]


def parse_capacities(counts):
    return formats.parse_numbers(counts, lambda value: value.is_integer() and value < 1e5, {})


@given(dates)
def test_unambiguous_spellings_of_a_date_may_be_mixed(date):
    patterns = ["%Y-%m-%d", "%Y/%m/%d", "%Y%m%d", "%d-%b-%y", "%d %B %Y", "%d%b%Y", "%B %d, %Y"]
    patterns += ["%Y-%m-%dT00:00:00Z", "%d%b%Y:00:00:00.000", "%A, %d %B %Y", "%Y-%m-%d 12:30:00"]
    texts = [date.strftime(each) for each in patterns] + [str((date - dt.date(1899, 12, 30)).days)]
    assert parse_column(formats.parse_dates, texts) == [date] * len(texts)


@pytest.mark.parametrize(
    "pattern",
    ["%d/%m/%Y", "%d/%m/%y", "%d.%m.%Y", "%d-%m-%y", "%y-%m-%d", "%m/%d/%Y", "%m/%d/%y %I:%M %p"],
)
def test_a_year_of_dates_shows_its_order(pattern):
    assert parse_column(formats.parse_dates, [date.strftime(pattern) for date in YEAR]) == YEAR


@pytest.mark.parametrize("texts", [["01/02/2022", "03/04/2022"], ["24-03-17", "23-04-18"]])
def test_dates_that_fit_two_orders_are_ambiguous(texts):
    assert parse_column(formats.parse_dates, texts) == "ambiguous"


def test_one_column_never_mixes_two_orders():
    texts = ["13/01/2022", "14/01/2022", "01/15/2022"]
    assert parse_column(formats.parse_dates, texts)[1:] == [dt.date(2022, 1, 14), None]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2024-06-30T23:00:00Z", "2024-07-01"),
        ("2024-06-30 23:00:00+00", "2024-07-01"),
        ("2024-06-30 23:00:00 UTC", "2024-07-01"),
        ("2024-06-30 23:00:00", "2024-07-01"),
        ("2024-07-01T00:00:00+01:00", "2024-07-01"),
        ("2024-12-31T23:30:00Z", "2024-12-31"),
        ("2024-06-30 23:15:00", "2024-06-30"),
        ("1800-01-01T00:00:00Z", "1800-01-01"),
    ],
)
def test_a_timestamp_gives_the_date_in_britain(text, expected):
    assert parse_column(formats.parse_dates, [text]) == [dt.date.fromisoformat(expected)]


def test_a_sas_day_number_is_not_taken_for_a_spreadsheets():
    assert parse_column(formats.parse_dates, ["23557"]) == [None]


@pytest.mark.parametrize(
    "write",
    [
        lambda time: time.strftime("%H:%M"),
        lambda time: time.strftime("%I:%M:%S %p"),
        lambda time: time.strftime("%I:%M ") + ("p.m." if time.hour >= 12 else "a.m."),
        lambda time: time.strftime("1899-12-30 %H:%M:%S"),
        lambda time: time.strftime("%H%M"),
        lambda time: str(time.hour * 100 + time.minute),
        lambda time: time.strftime("%H.%M"),
        lambda time: f"{(time.hour * 60 + time.minute) / 1440:.8f}",
    ],
)
def test_each_format_of_time_gives_every_minute_of_the_day(write):
    texts = [write(dt.time(*divmod(minute, 60))) for minute in range(1440)]
    assert parse_column(formats.parse_times, texts) == list(range(1440))


def test_a_time_in_utc_needs_its_date():
    texts = ["2024-06-30T16:29:00Z", "16:29:00Z"]
    assert parse_column(formats.parse_times, texts) == [17 * 60 + 29, None]


def test_whole_hours_are_ambiguous():
    assert parse_column(formats.parse_times, ["5", "17"]) == "ambiguous"


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["2,000", "1,598", "998"], [2000, 1598, 998]),
        (["2.000", "1.598", "998"], [2000, 1598, 998]),
        (["2\xa0000", "998"], [2000, 998]),
        (["2,000", "1598,0"], [2, 1598]),
        (["2.000", "9.000"], [2, 9]),
        (["2,000", "998"], "ambiguous"),
    ],
)
def test_the_decimal_mark_is_chosen_for_the_whole_column(texts, expected):
    assert parse_column(parse_capacities, texts) == expected


@given(outward_codes, inward_codes, st.sampled_from(["", " ", "   ", "\xa0"]))
def test_a_postcode_is_the_same_in_any_spacing_and_case(outward, inward, gap):
    written = f"{outward}{gap}{inward}"
    assert run_macro("parse_postcode", written, f" {written.lower()} ") == [outward + inward] * 2


@given(outward_codes, inward_codes)
def test_partial_and_pseudo_postcodes_are_missing(outward, inward):
    assert run_macro("parse_postcode", outward, inward, f"ZZ99 {inward}", "1", "2") == [None] * 5


@given(st.lists(icd10_codes, min_size=1, max_size=5), st.sampled_from(["", "2", "-D", "-A", " "]))
def test_icd10_codes_lose_their_dots_and_fillers(codes, suffix):
    plain = ",".join(code + suffix for code in codes)
    dotted = ", ".join(f"{code[:3]}.{code[3]}".lower() for code in codes)
    assert run_macro("icd10_codes", plain, dotted) == [codes, codes]


def test_icd10_fillers_alone_are_no_code():
    assert run_macro("icd10_codes", "R55X,-,7999,,R69X6") == [["R55", "R69"]]


@given(st.text(max_size=12) | st.text("0123456789:-/., TZe+apm\u0663\xb2", max_size=25))
def test_no_text_makes_a_parser_fail(text):
    """A parser's error would put the value in the log."""
    for parse in (formats.parse_dates, formats.parse_times, parse_capacities):
        assert list(parse({text: 1}).values) == [text]
    for name in ("parse_postcode", "parse_key", "parse_area", "parse_lsoa"):
        assert len(run_macro(name, text)) == 1


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("201706E012894", "201706E012894"),
        ("0012345678901234567", "0012345678901234567"),
        ("2017010001708.0", "2017010001708"),
        ("2,017,010,001,708", "2017010001708"),
        ('="2017010001708"', "2017010001708"),
        (" C1 ", "C1"),
        ("2.01E+12", None),
        ("2,01701E+12", None),
        ("2.017010001708e12", None),
        ("inf", None),
        ("NULL", None),
    ],
)
def test_keys_stay_text_and_damaged_ones_are_refused(text, expected):
    assert run_macro("parse_key", text) == [expected]
