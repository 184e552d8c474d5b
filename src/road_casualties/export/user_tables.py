"""The tables that a user adds to the publication layer: checked, then exported as they are."""

import re
from collections.abc import Iterator
from itertools import permutations

from duckdb import DuckDBPyRelation

from road_casualties.export.content import Column, PercentColumn, Table, TextColumn, fetch_rows
from road_casualties.export.formatting import Row
from road_casualties.export.linkage_sections.groups import WITHHELD, create_hospital_table
from road_casualties.export.results import Results
from road_casualties.relations import quote_identifier

MAXIMUM_ROW_COUNT = 2000
LABEL_TYPES = ("varchar", "boolean", "enum")
INTEGER_TYPES = ("tinyint", "smallint", "integer", "bigint", "hugeint")
FRACTION_TYPES = ("float", "double", "decimal")
REQUIRED_COLUMNS = ("category", "category_order", "is_suppressed")


def read_user_tables(results: Results) -> tuple[list[Table], list[str]]:
    """Return the tables that pass every check, and a warning for each that is left out."""
    tables, warnings = [], []
    for model in fetch_rows(results.read_view("settings.user_tables", "table_name")):
        name = model["table_name"]
        relation = results.read_view(
            f"{quote_identifier(model['schema_name'])}.{quote_identifier(name)}"
        )
        if fault := next(_find_faults(results, model, relation), None):
            warnings.append(f"The table {name} was NOT exported: {fault}.")
        else:
            tables.append(_create_table(results, model, relation))
    return tables, warnings


def _list_columns(relation: DuckDBPyRelation, types: tuple[str, ...]) -> list[str]:
    columns = zip(relation.columns, relation.types, strict=True)
    return [name for name, kind in columns if kind.id in types and name not in REQUIRED_COLUMNS]


def _find_faults(results: Results, model: Row, relation: DuckDBPyRelation) -> Iterator[str]:
    """Yield reasons not to export `relation`. Only the first is valid, and none quotes a value."""
    if not results.has_hes:
        yield "the build has no hospital records, so there is no linkage report"
    if not model["calls_protected"]:
        yield "it does not call the macro protected, so it has had no disclosure control"
    if missing := [name for name in REQUIRED_COLUMNS if name not in relation.columns]:
        yield f"it lacks the column {missing[0]}, which the macro protected returns"
    known = _list_columns(relation, LABEL_TYPES + INTEGER_TYPES + FRACTION_TYPES)
    if others := [name for name in relation.columns if name not in (*known, *REQUIRED_COLUMNS)]:
        yield f"its column {others[0]} is not text, a boolean or a number"
    rows = fetch_rows(relation.limit(MAXIMUM_ROW_COUNT + 1))
    if not 0 < len(rows) <= MAXIMUM_ROW_COUNT:
        yield f"it must have from 1 to {MAXIMUM_ROW_COUNT:,} rows"
    counts = _list_columns(relation, INTEGER_TYPES)
    for name in counts:
        if not all(_is_protected_count(results, row, name) for row in rows):
            yield (
                f"its column {name} holds a count that is small, unrounded or in a suppressed row. "
                "Pass it through the macro protected or, if it is a label, cast it to varchar"
            )
    for name in _list_columns(relation, FRACTION_TYPES):
        if not any(_is_ratio(rows, name, *pair) for pair in permutations(counts, 2)):
            yield f"its column {name} is not the share_of two of its rounded counts"
    if _shows_suppressed_group(results, rows):
        yield (
            "it shows a group that publication_linkage_rates suppresses. Give the macro protected "
            "the argument inherited, as docs/disclosure.md describes"
        )


def _is_protected_count(results: Results, row: Row, name: str) -> bool:
    if row[name] is None:
        return True
    threshold = int(results.run_record["disclosure_suppress_below"])
    base = int(results.run_record["disclosure_round_to"])
    # Rounding can take a count that was safe below the threshold: 12 is published as 10.
    lowest = min(threshold, (2 * threshold + base) // (2 * base) * base)
    return not row["is_suppressed"] and row[name] % base == 0 and not 0 < abs(row[name]) < lowest


def _is_ratio(rows: list[Row], name: str, numerator: str, denominator: str) -> bool:
    return all(
        row[numerator] is not None
        and row[denominator]
        and abs(float(row[name]) - row[numerator] / row[denominator]) < 1e-7
        for row in rows
        if row[name] is not None
    )


def _shows_suppressed_group(results: Results, rows: list[Row]) -> bool:
    """Whether a shown row has the `dimension` and `category` of one that the rates suppress."""

    def get_key(row: Row) -> tuple[str | None, str]:
        return row.get("dimension"), str(row["category"]).replace("_", " ").lower()

    suppressed = fetch_rows(results.read_view("publication_linkage_rates", is_suppressed=True))
    keys = {get_key(row) for row in suppressed}
    withheld = {row["dimension"] for row in suppressed if row["category"] is None}
    return any(
        get_key(row) in keys or row.get("dimension") in withheld
        for row in rows
        if not row["is_suppressed"]
    )


def _create_table(results: Results, model: Row, relation: DuckDBPyRelation) -> Table:
    # The prefix keeps the file name apart from those of the built-in tables.
    stem = re.sub(r"\W", "_", model["table_name"].removeprefix("publication_"))
    labels = [name for name in _list_columns(relation, LABEL_TYPES) if name != "is_simulated"]
    order = [
        *map(quote_identifier, labels[:1]),
        "category_order",
        *map(quote_identifier, relation.columns),
    ]
    rows = relation.order(", ".join(order)).select(
        f"* replace (coalesce(category::varchar, '{WITHHELD}') as category)"
    )

    def get_heading(name: str) -> str:
        return name.replace("_", " ").capitalize()

    return create_hospital_table(
        results,
        f"publication_{stem}",
        " ".join(model["description"].split()).rstrip(".") or get_heading(stem),
        rows,
        [
            *(TextColumn(name, get_heading(name)) for name in [*labels, "category"]),
            *(Column(name, get_heading(name)) for name in _list_columns(rows, INTEGER_TYPES)),
            *(PercentColumn(n, get_heading(n)) for n in _list_columns(rows, FRACTION_TYPES)),
        ],
        ["user_tables"],
    )
