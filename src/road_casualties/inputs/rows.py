"""The records of an irregular file, without its title, blank rows, repeated headers and footer."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from road_casualties.errors import UserError
from road_casualties.inputs.columns import normalise_name
from road_casualties.inputs.containers import Entry, open_text, read_sheet
from road_casualties.inputs.headers import Header

MAXIMUM_FOOTER_LINES = 50
# A rule under the header, as SQL clients print, counts as blank. \x1a ends some DOS files.
BLANK = re.compile(r"[\s\ufeff\x1a=_`-]*")
USUAL_KEY = re.compile(r"[A-Za-z]{0,4}\d\w*( +\d\w\w)?")
TOTAL = re.compile(r"\W*(grand |sub)?(totals?|sum|count|all|average|mean)\b", re.IGNORECASE)
PROSE = re.compile(r"[a-z]{3}(:|\s+\S)|\s[a-z]{3}|^\W*(notes?|end|source)\b|^[#*©]", re.IGNORECASE)


def read_records(
    entry: Entry, header: Header, key_index: int, skipped: Counter[str]
) -> Iterator[list[str]]:
    """Yield each record, and count footers and repeated headers in `skipped`.

    `key_index` is the index of the column that identifies a record.
    """
    width = max(index for index, name in enumerate(header.names) if name.strip()) + 1
    names = list(map(normalise_name, header.names[:width]))
    footer_lines: list[int] = []
    for line_number, row in _read_rows(entry, header):
        key = row[key_index] if key_index < len(row) else ""
        is_complete = len(row) == width or (len(row) > width and not "".join(row[width:]).strip())
        # Nearly every row passes this test, and so skips the slower ones.
        if not (is_complete and USUAL_KEY.fullmatch(key) and key != header.names[key_index]):
            if BLANK.fullmatch("".join(row)):
                continue
            if normalise_name(key) == names[key_index] and names == [
                normalise_name(cell) for cell in row[:width]
            ]:
                skipped.update(repeated_header=1, footer=len(footer_lines))
                footer_lines.clear()
                continue
            if _is_footer(row) and len(footer_lines) < MAXIMUM_FOOTER_LINES:
                footer_lines.append(line_number)
                continue
            if not is_complete:
                raise _create_line_error(
                    entry, line_number, f"has {len(row)} field(s), and the header has {width}"
                )
        if footer_lines:
            raise _create_line_error(entry, footer_lines[0], "is a note or total between records")
        yield row
    skipped.update(footer=len(footer_lines))


def _read_rows(entry: Entry, header: Header) -> Iterator[tuple[int, list[str]]]:
    """Yield the rows under the header, each with the number of its first line."""
    offset = header.line_index + 1
    if entry.sheet is not None:
        yield from islice(enumerate(read_sheet(entry), 1), offset, None)
        return
    with open_text(entry) as text:
        reader = csv.reader(islice(text, offset, None), delimiter=header.separator, strict=True)
        line_number = offset + 1
        try:
            for row in reader:
                yield line_number, row
                line_number = offset + reader.line_num + 1
        except csv.Error:
            raise _create_line_error(entry, line_number, "has a stray or unclosed quote") from None


def _is_footer(row: list[str]) -> bool:
    """Whether the row is a total or a note. A truncated record is neither."""
    cells = [cell.strip() for cell in row if cell.strip()]
    if TOTAL.match(cells[0]):
        return True
    is_sparse = len(cells) <= 2 or not any(cell.isdigit() for cell in cells[:-1])
    return is_sparse and bool(PROSE.search(cells[0]))


def _create_line_error(entry: Entry, line_number: int, fault: str) -> UserError:
    return UserError(
        f"{entry.name} cannot be read: line {line_number} {fault}. If the file is truncated, "
        "copy or download it again; otherwise correct or remove that line."
    )
