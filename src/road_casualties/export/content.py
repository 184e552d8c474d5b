"""The content of an export, independent of the output format."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar

from duckdb import DuckDBPyRelation
from markupsafe import Markup

from road_casualties.export.formatting import (
    Row,
    format_number,
    format_percent,
    format_with_precision,
)
from road_casualties.relations import fetch_rows

SUPPRESSED = "[c]"
NOT_AVAILABLE = "[x]"


@dataclass(frozen=True)
class Column:
    name: str
    heading: str
    decimal_places: int = 0
    can_be_suppressed: bool = True
    kind: ClassVar[str] = "number"

    def get_value(self, row: Row) -> Any:
        """The cell's value, or the shorthand for why it has none."""
        value = row[self.name]
        if value is None:
            is_hidden = self.can_be_suppressed and row.get("is_suppressed")
            return SUPPRESSED if is_hidden else NOT_AVAILABLE
        if isinstance(value, bool):
            return "Yes" if value else "No"
        return str(value) if self.kind == "text" else value

    def get_decimal_places(self, row: Row) -> int:
        """A row's `decimal_places` overrides the column's."""
        return int(row.get("decimal_places", self.decimal_places))

    def format_value(self, row: Row) -> str:
        value = self.get_value(row)
        if isinstance(value, str):
            return value
        formatter = format_percent if self.kind == "percent" else format_number
        return formatter(value, self.get_decimal_places(row))


class TextColumn(Column):
    kind = "text"


@dataclass(frozen=True)
class PercentColumn(Column):
    decimal_places: int = 1
    kind = "percent"


@dataclass(frozen=True)
class EstimateColumn(Column):
    """The page rounds it to the precision of the interval in the row's columns `limits`."""

    limits: tuple[str, str] = ("lower", "upper")

    def format_value(self, row: Row) -> str:
        lower, upper = (row[name] for name in self.limits)
        if None in (row[self.name], lower, upper):
            return super().format_value(row)
        return format_with_precision(row[self.name], lower, upper, self.decimal_places)


class ShareColumn(PercentColumn):
    """An estimated share, which the page rounds to a whole percentage."""

    def format_value(self, row: Row) -> str:
        return super().format_value(row | {"decimal_places": 0})


@dataclass
class Table:
    """A labelled relation. The CSV file has all its columns, and the other outputs `columns`."""

    name: str
    title: str
    relation: DuckDBPyRelation
    columns: Sequence[Column]
    notes: Sequence[str]
    origin: str
    is_simulated: bool

    @cached_property
    def rows(self) -> list[Row]:
        return fetch_rows(self.relation)

    @property
    def source(self) -> str:
        if self.is_simulated:
            return "Source: SIMULATED data. These figures describe no real people."
        return f"Source: {self.origin}."

    @property
    def shorthand(self) -> str:
        return self.describe_markers(SUPPRESSED, NOT_AVAILABLE)

    def describe_markers(self, *markers: str) -> str:
        used = set(markers) & {
            column.get_value(row) for row in self.rows for column in self.columns
        }
        meanings = {SUPPRESSED: "suppressed to protect patients", NOT_AVAILABLE: "not available"}
        return " ".join(
            f"{marker} means {text}." for marker, text in meanings.items() if marker in used
        )


@dataclass
class Figure:
    """A chart, given a width in pixels, with its message, its text alternative and its table."""

    headline: str
    description: str
    draw: Callable[[int], Any]
    table: Table
    key: str = ""


@dataclass
class Map:
    """A map, with its message, its text alternative, its table and a legend of CSS backgrounds."""

    headline: str
    description: str
    svg: Markup
    table: Table
    title: str
    legend_title: str
    legend: Sequence[tuple[str, str]]
    key: str = ""
    # The label of each numbered marker, from 1.
    markers: Sequence[str] = ()


@dataclass
class Section:
    """Blocks are paragraphs, figures, maps and tables. `points` go to the top of the report."""

    anchor: str
    title: str
    blocks: list[str | Figure | Table | Map] = field(default_factory=list)
    points: list[str] = field(default_factory=list)
    folded: list[Table] = field(default_factory=list)
    is_annex: bool = False

    @property
    def tables(self) -> list[Table]:
        shown = [b.table if isinstance(b, Figure | Map) else b for b in self.blocks]
        return [block for block in shown if isinstance(block, Table)] + self.folded
