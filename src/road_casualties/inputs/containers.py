"""Opening files, zip members and worksheets, in any compression and text encoding."""

import gzip
import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import IO

import charset_normalizer
import pyarrow
from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetTypeEnum

from road_casualties.errors import UserError
from road_casualties.inputs.directory import check_file_count

MAXIMUM_ARCHIVE_BYTES = 50 * 10**9
# A worksheet is loaded whole, in about as much memory as its XML takes.
MAXIMUM_WORKBOOK_BYTES = 10**9
BLOCK_BYTES = 1 << 18
SIGNATURES = {
    "zip": (b"PK\x03\x04", b"PK\x05\x06"),
    "workbook": (b"\xd0\xcf\x11\xe0",),
    "gzip": (b"\x1f\x8b",),
    "parquet": (b"PAR1",),
}
WORKBOOK_MEMBERS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}


@dataclass(frozen=True)
class Entry:
    """Something that may hold one table: a file, a member of a zip file, or a worksheet."""

    path: Path
    name: str
    file_format: str = "text"
    member: str | None = None
    sheet: str | None = None


@contextmanager
def translate_read_errors(name: str) -> Iterator[None]:
    """Raise each library's error for an unreadable file as a UserError that names the file."""
    try:
        yield
    except (
        EOFError,
        zlib.error,
        gzip.BadGzipFile,
        zipfile.BadZipFile,
        pyarrow.ArrowInvalid,
        CalamineError,
    ):
        raise UserError(
            f"{name} is truncated, damaged or password-protected. Copy or download it again."
        ) from None
    except OSError as error:
        raise UserError(f"{name} cannot be opened: {error.strerror}.") from None


@contextmanager
def open_bytes(entry: Entry) -> Iterator[IO[bytes]]:
    with ExitStack() as stack:
        stream: IO[bytes] = stack.enter_context(entry.path.open("rb"))
        if entry.member:
            try:
                stream = stack.enter_context(zipfile.ZipFile(stream).open(entry.member))
            except RuntimeError:
                raise UserError(
                    f"{entry.name} is encrypted, or compressed by an unsupported method. "
                    "Extract it, and remove the zip file."
                ) from None
        if entry.file_format == "gzip":
            stream = stack.enter_context(gzip.open(stream))  # type: ignore[arg-type]
        yield stream


@contextmanager
def open_text(entry: Entry, is_sample: bool = False) -> Iterator[IO[str]]:
    """Open the entry as text. With `is_sample`, open only its first block."""
    with open_bytes(entry) as stream:
        head = stream.read(BLOCK_BYTES)
        # Only a block with a byte outside ASCII shows the encoding.
        blocks = iter(partial(stream.read, BLOCK_BYTES), b"")
        evidence = head
        if head.isascii() and b"\0" not in head and not is_sample:
            evidence = next((block for block in blocks if not block.isascii()), head)
        stream.seek(0)
        source = io.BytesIO(head) if is_sample else stream
        yield io.TextIOWrapper(source, _detect_encoding(evidence), "replace", newline="")


def _detect_encoding(block: bytes) -> str:
    # A full block can start or end inside a UTF-8 character.
    if len(block) == BLOCK_BYTES and b"\0" not in block:
        block = block[block.find(b"\n") + 1 : block.rfind(b"\n")]
    candidates = ["utf_8", "utf_16", "utf_16_le", "cp1252"]
    match = charset_normalizer.from_bytes(block, cp_isolation=candidates, threshold=1).best()
    return match.encoding if match else "utf_8"


def detect_format(entry: Entry) -> Entry:
    """Return the entry with the format that its first bytes show."""
    with open_bytes(entry) as stream:
        start = stream.read(4)
    found = next((name for name, magic in SIGNATURES.items() if start.startswith(magic)), "text")
    return replace(entry, file_format=found)


def expand_entry(entry: Entry) -> list[Entry]:
    """Return the members of a zip file, the sheets of a workbook, or else the entry itself."""
    if entry.file_format not in ("zip", "workbook"):
        return [entry]
    with open_bytes(entry) as stream:
        is_zip = entry.file_format == "zip"
        members = zipfile.ZipFile(stream).infolist() if is_zip else []
        size = sum(member.file_size for member in members) if is_zip else stream.seek(0, 2)
    if not is_zip or WORKBOOK_MEMBERS & {member.filename for member in members}:
        _check_size(entry, size, MAXIMUM_WORKBOOK_BYTES, "Save each sheet as CSV.")
        with _open_workbook(entry) as workbook:
            sheets = [s.name for s in workbook.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
        return [Entry(entry.path, f"{entry.name}/{s}", "workbook", entry.member, s) for s in sheets]
    if entry.member:
        raise UserError(f"{entry.name} is a zip file inside a zip file. Extract the outer one.")
    _check_size(entry, size, MAXIMUM_ARCHIVE_BYTES, "Extract it, and remove the zip file.")
    check_file_count(entry.name, len(members))
    names = sorted(member.filename for member in members if not member.is_dir())
    if len(set(names)) < len(names):
        raise UserError(f"{entry.name} holds two files with one name. Create it again.")
    return [Entry(entry.path, f"{entry.name}/{name}", member=name) for name in names]


def _check_size(entry: Entry, size: int, limit: int, remedy: str) -> None:
    if size > limit:
        raise UserError(
            f"{entry.name} expands to more than the limit of {limit / 10**9:g} GB. {remedy}"
        )


def _open_workbook(entry: Entry) -> CalamineWorkbook:
    with open_bytes(entry) as stream:
        return CalamineWorkbook.from_filelike(stream)


def read_sheet(entry: Entry) -> Iterator[list[str]]:
    """Yield the rows of a worksheet as text, so that they are parsed as a CSV file's are."""
    with _open_workbook(entry) as workbook:
        sheet = workbook.get_sheet_by_name(str(entry.sheet), load_merged_cells=False)
        for row in sheet.iter_rows(preserve_errors=True) if sheet.height else ():
            yield [_format_cell(cell) for cell in row]


def _format_cell(cell: object) -> str:
    if isinstance(cell, CellError):
        return cell.value
    if isinstance(cell, float) and cell.is_integer():
        # A spreadsheet keeps 15 digits, so a longer key must be seen to be damaged.
        return str(int(cell)) if abs(cell) < 1e15 else f"{cell:e}"
    return str(cell)
