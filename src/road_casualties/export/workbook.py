"""The workbook, laid out by gptables to the Government Analysis Function's guidance."""

import re
import warnings
from datetime import datetime
from pathlib import Path
from typing import Any

import gptables
import pandas as pd

from road_casualties.export.content import Column, Table
from road_casualties.export.formatting import Row
from road_casualties.export.release import Release

JOINER = "\N{WORD JOINER}"
MAXIMUM_COLUMN_WIDTH = 60


def _escape_text(text: str) -> str:
    """Text that neither gptables nor XlsxWriter will read as a note, a link or a formula."""
    text = re.sub(r"(?<=\$)(?=\$)|(?<=\])(?=\()|(?<=^\{)(?==)", JOINER, text)
    # gptables refuses a cell with no letter or digit, which a screen reader may skip.
    return text if re.search("[a-zA-Z0-9]", text) else f'Labelled "{text}"'


def _get_cell_value(column: Column, row: Row) -> str | float:
    value = column.get_value(row)
    return _escape_text(value) if isinstance(value, str) else float(value)


def _get_number_format(column: Column, decimal_places: int) -> dict[str, str]:
    digits = "#,##0" + ("." + "0" * decimal_places if decimal_places else "")
    return {"num_format": digits + ("%" if column.kind == "percent" else ""), "align": "right"}


def _get_formats(table: Table) -> list[dict[str, Any]]:
    formats: list[dict[str, Any]] = []
    for column_index, column in enumerate(table.columns):
        if column.kind == "text":
            continue
        default_format = _get_number_format(column, column.decimal_places)
        formats.append({"column": {"columns": [column_index], "format": default_format}})
        formats += [
            {
                "cell": {
                    "cells": (row_index, column_index),
                    "format": _get_number_format(column, decimal_places),
                }
            }
            for row_index, row in enumerate(table.rows, start=1)
            if (decimal_places := column.get_decimal_places(row)) != column.decimal_places
        ]
    return formats


def _create_sheet(table: Table, number: int, is_provisional: bool) -> gptables.GPTable:
    cells = [[_get_cell_value(column, row) for column in table.columns] for row in table.rows]
    label = " (SIMULATED)" * table.is_simulated + " (provisional)" * is_provisional
    notes = "".join(f"$${note}$$" for note in table.notes)
    return gptables.GPTable(
        table=pd.DataFrame(cells, columns=[c.heading for c in table.columns], dtype=object),
        table_name=table.name,
        title=f"Table {number}{label}: {_escape_text(table.title)} {notes}".strip(),
        instructions=" ".join(
            [
                "This worksheet contains one table.",
                *(["Its notes are on the Notes worksheet."] if notes else []),
                table.shorthand,
            ]
        ).strip(),
        source=table.source,
        index_columns={},
        additional_formatting=_get_formats(table),
    )


def _get_column_widths(table: Table) -> list[int]:
    return [
        min(
            MAXIMUM_COLUMN_WIDTH,
            4 + max(13, *(len(column.format_value(row)) for row in table.rows)),
        )
        if column.kind == "text"
        else 17
        for column in table.columns
    ]


def write_workbook(release: Release, path: Path) -> None:
    label = "SIMULATED DATA: " * bool(release.simulated)
    label += "Provisional: " * bool(release.provisional)
    title = label + _escape_text(release.title)
    details = [f"{name}: {value}" for name, value in release.details.items()]
    introduction = [release.subtitle, *details, release.simulated, release.provisional]
    tables = {f"Table_{number}": table for number, table in enumerate(release.tables, start=1)}
    cover = gptables.Cover(
        title=title,
        intro=[_escape_text(line) for line in introduction if line],
        about=[
            release.disclaimer,
            *map(_escape_text, release.cautions),
            _escape_text(f"Table numbers match the report's. {release.workbook_note}".strip()),
        ],
    )
    used_notes = {name: release.notes[name] for table in release.tables for name in table.notes}
    notes = pd.DataFrame(used_notes.items(), columns=["Note reference", "Note text"])
    with warnings.catch_warnings():
        # gptables calls pandas in ways that pandas has deprecated.
        warnings.simplefilter("ignore", DeprecationWarning)
        workbook = gptables.produce_workbook(
            path,
            {
                name: _create_sheet(
                    table, release.get_table_number(table), bool(release.provisional)
                )
                for name, table in tables.items()
            },
            cover=cover,
            contentsheet_options={"title": f"{label}Table of contents"},
            notes_table=notes,
            notesheet_options={"title": f"{label}Notes"},
            auto_width=False,
            workbook_options={"strings_to_formulas": False, "strings_to_urls": False},
        )
    widths = {"Contents": [14, 120], "Notes": [16, 120]}
    for name, columns in (
        widths | {n: _get_column_widths(table) for n, table in tables.items()}
    ).items():
        for column_index, width in enumerate(columns):
            workbook.get_worksheet_by_name(name).set_column(column_index, column_index, width)
    # A fixed date, so that exporting one build twice gives the same bytes.
    workbook.set_properties({"title": label + release.title, "created": datetime(2000, 1, 1)})
    workbook.close()
