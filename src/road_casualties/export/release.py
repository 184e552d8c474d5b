"""Everything that one report says, gathered once for its page, its workbook and its CSV files."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from road_casualties.export.content import Section, Table

DISCLAIMER = (
    "Made with road-casualties, an independent implementation of the Department for Transport's "
    "(DfT) methods. These are not DfT's official statistics."
)


@dataclass(frozen=True)
class KeyFigure:
    value: str
    label: str
    detail: str = ""
    flag: str = ""


@dataclass(frozen=True)
class DataFile:
    """A file that is not a table of the report. `name` is relative to the export's directory."""

    name: str
    title: str
    source: str
    write: Callable[[Path], None]
    is_simulated: bool


@dataclass(kw_only=True)
class Release:
    """`simulated` and `provisional` are warnings that every output carries, or None.

    `details` holds labelled lines for the cover, such as the publisher. `note_texts` maps each name
    in a table's `notes` to its text.
    """

    report_file: str
    workbook_file: str
    title: str
    subtitle: str
    sections: Sequence[Section]
    key_figure_heading: str
    key_figures: Sequence[KeyFigure]
    points: Sequence[str]
    cautions: Sequence[str]
    note_texts: Mapping[str, str]
    simulated: str | None = None
    provisional: str | None = None
    details: Mapping[str, str] = field(default_factory=dict)
    workbook_note: str = ""
    workbook_tables: Sequence[Table] = ()
    csv_only_tables: Sequence[Table] = ()
    data_files: Sequence[DataFile] = ()
    disclaimer: str = DISCLAIMER

    @cached_property
    def tables(self) -> list[Table]:
        """The workbook's tables: the report's, then each of `workbook_tables` that has rows."""
        shown = [table for section in self.sections for table in section.tables]
        return shown + [table for table in self.workbook_tables if table.rows]

    @property
    def csv_tables(self) -> list[Table]:
        return [*self.tables, *self.csv_only_tables]

    @cached_property
    def notes(self) -> dict[str, str]:
        """The notes in order of first use, as gptables numbers them."""
        return {name: self.note_texts[name] for table in self.csv_tables for name in table.notes}

    def get_table_number(self, table: Table) -> int:
        return [each.name for each in self.tables].index(table.name) + 1

    def get_note_numbers(self, table: Table) -> list[int]:
        return sorted(list(self.notes).index(name) + 1 for name in table.notes)
