"""Deciding from its content whether each file is read, is not data, or stops the build."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from road_casualties.errors import UserError
from road_casualties.inputs.columns import Column
from road_casualties.inputs.containers import (
    Entry,
    detect_format,
    expand_entry,
    translate_read_errors,
)
from road_casualties.inputs.headers import SAMPLE_LINES, Header, Sample, read_sample

KIND_DIRECTORIES = {
    "collisions": "stats19",
    "vehicles": "stats19",
    "casualties": "stats19",
    "casualty_homes": "stats19",
    "severity_adjustments": "stats19",
    "hes_episodes": "hes",
    "hes_diagnoses": "hes",
    "health_records": "health_records",
    "postcodes": "postcodes",
    "lsoa_centres": "postcodes",
    "reference_links": "reference_links",
}
# A name only explains why a file holds no table. It never stops a table from being read.
NOT_DATA_NAME = re.compile(
    r"(.*/)?(\.|~\$|_(success|committed|started)|thumbs\.db|desktop\.ini|icon\W|checksums?\.)[^/]*"
    r"|.*\.(md|pdf|docx?|pptx?|odt|rtf|html?|xml|png|jpe?g|crc|md5|sha256|log|duckdb|wal|tmp|lnk"
    r"|url|sql|r|rmd|rproj|qmd|py|ipynb|sas|do|sps|sh|bat|ps1|ya?ml|toml)"
    r"|.*\Wzone\.identifier.*",
    re.IGNORECASE | re.DOTALL,
)
# ONS's download holds dozens of lookups and workbooks beside the postcode file.
ONS_DOCUMENT = re.compile(r"postcodes/(.*/)?(documents|user guide)/", re.IGNORECASE)
DATA_SUFFIXES = {".csv", ".tsv", ".psv", ".dat", ".gz", ".parquet", ".zip", ".xlsx", ".xls", ".ods"}
PARTIAL_DOWNLOAD_SUFFIXES = {".part", ".crdownload", ".partial"}


@dataclass
class InputFile:
    """An entry with exactly one of: its header, the reason that it is not read, or an error."""

    entry: Entry
    header: Header | None = None
    reason_not_read: str | None = None
    error: str | None = None

    @property
    def name(self) -> PurePosixPath:
        return PurePosixPath(self.entry.name)

    @property
    def directory(self) -> str:
        return self.name.parts[0].lower()

    @property
    def kind(self) -> str | None:
        return self.header.match.kind if self.header else None

    def has_column(self, name: str) -> bool:
        return self.header is not None and name in self.header.match.positions

    def skip(self, reason: str) -> None:
        self.header, self.reason_not_read, self.error = None, reason, None


def recognise_entry(
    entry: Entry, columns: Sequence[Column], opens_containers: bool = True
) -> Iterator[InputFile]:
    """Yield the entry, or each table inside it, with the decision on it."""
    has_document_name = bool(NOT_DATA_NAME.fullmatch(entry.name))
    if ONS_DOCUMENT.match(entry.name):
        yield InputFile(entry, reason_not_read="not a data file")
        return
    try:
        with translate_read_errors(entry.name):
            if entry.sheet is None:
                entry = detect_format(entry)
            if entry.sheet is not None or entry.file_format not in ("zip", "workbook"):
                yield _judge_sample(entry, read_sample(entry, columns), columns)
            elif has_document_name or not opens_containers:
                yield InputFile(entry, reason_not_read="not a data file")
            else:
                parts = expand_entry(entry)
                if not parts:
                    raise UserError(f"{entry.name} is empty. Copy or download it again.")
                for part in parts:
                    yield from recognise_entry(part, columns)
    except UserError as error:
        if has_document_name:
            yield InputFile(entry, reason_not_read="not a data file")
        else:
            yield InputFile(entry, error=str(error))


def _judge_sample(entry: Entry, sample: Sample, columns: Sequence[Column]) -> InputFile:
    header, name = sample.header, entry.name
    is_sheet = entry.sheet is not None
    suffix = "" if is_sheet else PurePosixPath(name).suffix.lower()
    has_document_name = not is_sheet and bool(NOT_DATA_NAME.fullmatch(name))
    has_data_name = not has_document_name and (
        suffix in DATA_SUFFIXES or entry.file_format == "parquet"
    )
    if suffix in PARTIAL_DOWNLOAD_SUFFIXES:
        return InputFile(entry, error=f"{name} is an unfinished download. Finish or remove it.")
    if (header is None or header.match.missing) and sample.side_file:
        return InputFile(entry, reason_not_read=sample.side_file)
    if header and (
        sample.has_records
        or has_data_name
        or (
            (is_sheet or header.line_index == 0)
            and not has_document_name
            and not header.match.missing
        )
    ):
        return _check_header(entry, header)
    if has_document_name:
        return InputFile(entry, reason_not_read="not a data file")
    if sample.is_web_page:
        error = "is a web page, such as a server's error page. Download it again, or remove it."
    elif sample.is_empty and has_data_name:
        error = "is empty. Copy or download it again, or remove it."
    elif has_data_name or sample.could_be_data(columns):
        error = (
            f"could be data, but has no recognised header in its first {SAMPLE_LINES} lines. "
            "Save it with a header and with commas, semicolons, tabs or pipes between fields, map "
            "its names with the setting input_column_names, or move it out of the input directory."
        )
    else:
        return InputFile(entry, reason_not_read="not a table that the project reads")
    return InputFile(entry, error=f"{name} {error}")


def _check_header(entry: Entry, header: Header) -> InputFile:
    match = header.match
    if match.missing:
        error = (
            f"looks like a file of {match.kind}, but has no column for: "
            f"{'; '.join(match.missing)}. Add it, or map your name for it with the setting "
            "input_column_names."
        )
    elif match.repeated:
        error = f"has two columns named {match.repeated[0]}. Remove one."
    else:
        return InputFile(entry, header)
    return InputFile(entry, error=f"{entry.name} {error}")
