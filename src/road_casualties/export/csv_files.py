"""Tidy CSV files: one header row, no shorthand, and shares as fractions."""

from pathlib import Path

from road_casualties.export.content import Table
from road_casualties.files import escape_formula
from road_casualties.relations import quote_identifier


def write_csv(table: Table, path: Path, is_provisional: bool = False) -> None:
    rows = table.relation
    columns = [
        f"{escape_formula(name)} as {name}" if kind.id in ("varchar", "enum") else name
        for name, kind in zip(map(quote_identifier, rows.columns), rows.types, strict=True)
        if name not in ('"is_simulated"', '"decimal_places"')
    ]
    # A table with its own column says which of its rows are provisional.
    if is_provisional and "is_provisional" not in rows.columns:
        columns.append("true as is_provisional")
    rows.select(", ".join([*columns, f"{table.is_simulated} as is_simulated"])).write_csv(str(path))
