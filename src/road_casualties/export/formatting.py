"""Numbers and lists as they appear in sentences and table cells."""

import math
from collections.abc import Iterable, Sequence
from decimal import ROUND_HALF_UP, Decimal
from itertools import groupby
from typing import Any

Row = dict[str, Any]


def format_number(value: float | Decimal, decimal_places: int = 0) -> str:
    """Halves round up, as in a spreadsheet, so that the report and the workbook agree."""
    rounded = Decimal(str(value)).quantize(Decimal(1).scaleb(-decimal_places), ROUND_HALF_UP)
    return f"{rounded + 0:,f}"


def format_percent(share: float | Decimal, decimal_places: int = 0) -> str:
    return format_number(Decimal(str(share)) * 100, decimal_places) + "%"


def format_with_precision(value: float, lower: float, upper: float, maximum_places: int = 0) -> str:
    """Round `value` to the precision that the 95% confidence interval `lower` to `upper` supports.

    The rounding base is the largest power of ten within a quarter of the interval's width, which is
    about one standard error. It never exceeds `value`, so 3 is not shown as 0.
    """
    base = min(float(upper - lower) / 4, abs(float(value)))
    places = min(maximum_places, -math.floor(math.log10(base))) if base > 0 else maximum_places
    return format_number(value, places)


def format_estimate(row: Row, name: str = "estimate", maximum_places: int = 0) -> str:
    """Format `row[name]` to the precision that the row's `lower` and `upper` support."""
    return format_with_precision(row[name], row["lower"], row["upper"], maximum_places)


def format_interval(row: Row, maximum_places: int = 0) -> str:
    return " to ".join(format_estimate(row, name, maximum_places) for name in ("lower", "upper"))


def format_people(row: Row) -> str:
    """Return the estimate as the subject of a sentence, such as "120 people were"."""
    number = format_estimate(row)
    return f"{number} {'person was' if number == '1' else 'people were'}"


def format_count(value: float | Decimal, singular: str, plural: str) -> str:
    return f"{format_number(value)} {singular if format_number(value) == '1' else plural}"


def join_with_and(items: Iterable[str]) -> str:
    *others, last = items
    return f"{', '.join(others)} and {last}" if others else last


def group_consecutive_years(years: Sequence[int]) -> list[list[int]]:
    """Split sorted `years` into runs of consecutive values."""
    runs = groupby(enumerate(years), lambda pair: pair[1] - pair[0])
    return [[year for _, year in run] for _, run in runs]


def format_years(years: Sequence[int]) -> str:
    return join_with_and(
        f"{r[0]} to {r[-1]}" if len(r) > 1 else str(r[0]) for r in group_consecutive_years(years)
    )
