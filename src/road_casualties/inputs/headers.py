"""Finding an entry's header, and judging whether an entry without one could be data."""

import csv
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import pyarrow.parquet

from road_casualties.errors import UserError
from road_casualties.inputs.columns import Column, Match, match_header, normalise_name
from road_casualties.inputs.containers import Entry, open_bytes, open_text, read_sheet

SEPARATORS = ",;\t|"
SAMPLE_LINES = 50
MARKUP = re.compile(r"\W*<(!doctype|html|head|body|title|h1|\?xml)", re.IGNORECASE)
# Files that DfT serves beside its data, by the columns that identify them.
SIDE_FILES = {
    "DfT's data guide": {"fieldname", "codeformat"},
    "DfT's list of revisions, which its latest data files include": {"replacementvalue"},
    "DfT's adjustments for collisions; those for casualties are read": {"adjustedslight"},
    "DfT's list of e-scooters": {"escooterflag"},
}
SIDE_FILE_MAXIMUM_COLUMNS = 10


@dataclass(frozen=True)
class Header:
    match: Match
    names: list[str]
    separator: str
    line_index: int


@dataclass(frozen=True)
class Sample:
    """The first lines of an entry, and the header among them, if any."""

    lines: list[str]
    header: Header | None

    @property
    def is_empty(self) -> bool:
        return not self.lines and not self.header

    @property
    def rows(self) -> list[list[str]]:
        """The rows under the header that have as many fields as it has."""
        if self.header is None:
            return []
        lines = self.lines[self.header.line_index + 1 :]
        rows = (_split_line(line, self.header.separator) for line in lines)
        return [row for row in rows if len(row) == len(self.header.names) and any(row)]

    @property
    def has_records(self) -> bool:
        """Whether the header has records under it, as a column list in a script has not."""
        indexes = (
            [found[0] for found in self.header.match.positions.values()] if self.header else []
        )
        counts = [sum(bool(re.search(r"\d", row[i])) for i in indexes) for row in self.rows]
        return sum(count >= 2 for count in counts) > len(counts) / 2

    @property
    def is_web_page(self) -> bool:
        return bool(MARKUP.match("".join(self.lines[:5])))

    @property
    def side_file(self) -> str | None:
        names = set(map(normalise_name, _split_line(self.lines[0]))) if self.lines else set()
        if len(names) > SIDE_FILE_MAXIMUM_COLUMNS:
            return None
        return next((label for label, needed in SIDE_FILES.items() if needed <= names), None)

    def could_be_data(self, columns: Sequence[Column]) -> bool:
        """Whether it is binary, or holds records in a layout that is not read, unlike prose."""
        lines = [line for line in self.lines if re.search(r"\w", line)]
        match = match_header(re.findall(r"\w+", lines[0]), columns) if lines else None
        numeric_lines = sum(map(_is_mostly_numeric, lines))
        return (
            any("\0" in line for line in lines)
            or (match is not None and not match.missing)
            or numeric_lines > max(2, len(lines) / 2)
        )


def read_sample(entry: Entry, columns: Sequence[Column]) -> Sample:
    lines = read_lines(entry)
    if not re.search(r"[^\s\ufeff]", "".join(lines)):
        return Sample([], None)
    return Sample(lines, _find_header(lines, columns))


def read_lines(entry: Entry) -> list[str]:
    """Return the first lines of text, or the same for a worksheet or a Parquet file's names."""
    if entry.file_format == "parquet":
        if entry.member:
            raise UserError(f"{entry.name} is Parquet in a zip file. Extract it.")
        with open_bytes(entry) as stream:
            return [_join_cells(pyarrow.parquet.read_schema(stream).names)]
    if entry.sheet is not None:
        return [_join_cells(row) for row in islice(read_sheet(entry), SAMPLE_LINES)]
    with open_text(entry, is_sample=True) as text:
        return [line.rstrip("\r\n") for line in islice(text, SAMPLE_LINES)]


def _join_cells(cells: list[str]) -> str:
    return "\t".join(re.sub(r'[\s",;|]', " ", cell) for cell in cells)


def _find_header(lines: list[str], columns: Sequence[Column]) -> Header | None:
    """Return the first line with every required column of a kind, or else the best match."""
    best = None
    for index, line in enumerate(lines):
        names = _split_line(line)
        match = match_header(names, columns)
        if match and (best is None or match.score > best.match.score):
            best = Header(match, names, max(SEPARATORS, key=line.count), index)
            if not match.missing:
                break
    return best


def _split_line(line: str, separator: str | None = None) -> list[str]:
    separator = separator or max(SEPARATORS, key=line.count)
    text = line.lstrip("\ufeff")[: csv.field_size_limit()]
    return next(csv.reader([text], delimiter=separator), [])


def _is_mostly_numeric(line: str) -> bool:
    digit_count = sum(map(str.isdigit, line))
    return digit_count >= max(8, 0.25 * sum(map(str.isalnum, line)))
