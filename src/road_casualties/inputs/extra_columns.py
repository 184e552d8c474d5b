"""The setting `admission_extra_columns`: further columns of admissions, but no identifiers.

These columns reach the `main` schema, so each is checked by its name and then by its values.
"""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from duckdb import DuckDBPyConnection

from road_casualties.errors import UserError
from road_casualties.inputs.columns import Column, normalise_name
from road_casualties.inputs.headers import Header

SETTING = "admission_extra_columns"
# These two patterns match a normalised name, and one word of a name, respectively.
IDENTIFIER_NAME = re.compile(
    r"nhs(no|num)|chi(no|num)|hesid|pseudo|token|epikey|provspno|lopatid|susrec|identifier"
    r"|(person|patient|pat|spell|episode|record|study|hospital|case)(id|key|no$|num|ref)"
    r"|p(ost(al)?)?code$|postcod|postdist|postsect|^pcd|homeadd|address|email|phone"
    r"|^(my)?dob|dob$|dateofbirth|birth(date|day|month)|(sur|fore|first|last|full|given)name"
    r"|(family|middle|maiden|patient|person)name|^name$|initials|consult$|^pconsult|^p?(reg|ref)gmp"
    r"|[lm]soa|^oa(code|\d)|outputarea|datazone|^(curr?|cas|os)?ward(\d|c|$)|gridlink|gridref"
    r"|easting|northing|latitude|longitude|uprn|gpprac"
)
IDENTIFIER_WORD = re.compile(r"id|key|chi|mrn|alf|dob|lat|lon|lng")
# What a column holds if more than MAXIMUM_IDENTIFIER_SHARE of a file's values match the pattern.
IDENTIFIER_VALUES = {
    "postcodes": r"(.*\W)?[A-Z]{1,2}\d[A-Z\d]? *\d[A-Z]{2}(\W.*)?",
    "NHS or CHI numbers": r"(.*\D)?\d{3}[ -]?\d{3}[ -]?\d{4}(\D.*)?",
    "codes of small areas": r"[EWSN](0[0-2]|05|13)\d{6}",
    "dates": r"(\d{1,4}[-/. ](\d\d?|[A-Z]{3,9})[-/. ]\d{1,4}|(19|20)\d\d[01]\d[0-3]\d"
    r"|\d\d[A-Z]{3}\d{4})([ T:].*)?",
    "email addresses": r".*\w@\w.*",
}
MAXIMUM_IDENTIFIER_SHARE = 0.1
# Values are taken for identifiers if there are this many, and this share of them is distinct.
MINIMUM_VALUE_COUNT = 100
MAXIMUM_DISTINCT_SHARE = 0.5


def parse_extra_names(setting: str | None, columns: Sequence[Column]) -> list[str]:
    """Return the setting's distinct names in lower case, and refuse that of an identifier."""
    names = {
        normalise_name(name): name.strip() for name in (setting or "").split(",") if name.strip()
    }
    identifiers = {
        name
        for column in columns
        if column.value_type in ("key", "postcode", "lsoa") or column.name == "provspnops"
        for name in column.accepted_names
    }
    for normalised, name in names.items():
        words = re.findall(r"[A-Z]?[a-z]+|[A-Z]+", name)
        if (
            normalised in identifiers
            or IDENTIFIER_NAME.search(normalised)
            or any(IDENTIFIER_WORD.fullmatch(word.lower()) for word in words)
        ):
            raise UserError(
                f"The setting {SETTING} holds {name}, which could identify a patient. Remove it."
            )
    return [name.lower() for name in names.values()]


def create_extra_columns(kind: str, names: Sequence[str]) -> list[Column]:
    """Return a column for each name. It is numbered, so that no name from a user is in SQL."""
    return [
        Column(kind, f"extra_{index}", (normalise_name(name),), "extra", None, (), None, "few")
        for index, name in enumerate(names)
    ]


def locate_extra_columns(headers: Mapping[str, Header], names: Sequence[str]) -> None:
    """Add each extra column's index to the headers, by file name, that have the column."""
    for name, column in zip(names, create_extra_columns("", names), strict=True):
        for file_name, header in headers.items():
            indexes = [
                index
                for index, each in enumerate(header.names)
                if normalise_name(each) in column.accepted_names
            ]
            if len(indexes) > 1:
                raise UserError(f"{file_name} has two columns named {name}. Remove one.")
            if indexes:
                header.match.positions[column.name] = indexes
        if headers and not any(column.name in each.match.positions for each in headers.values()):
            raise UserError(
                f"The setting {SETTING} holds {name}, but no file in hes/ or health_records/ has "
                "that column. Correct the name, or remove it."
            )


def check_extra_values(
    connection: DuckDBPyConnection,
    column: Column,
    name: str,
    input_files: Mapping[int, Mapping[str, Any]],
) -> None:
    """Raise UserError if `column` of the view `raw` holds identifiers in any file."""
    shares = ", ".join(
        "sum(row_count * regexp_full_match(cell, ?)::integer) / sum(row_count)"
        for _ in IDENTIFIER_VALUES
    )
    # A measurement with decimals, or a short code such as an HRG, can also have many values.
    query = f"""
        select
            file_id, [{shares}],
            sum(row_count) >= {MINIMUM_VALUE_COUNT} and (
                count(*) filter (length(cell) > 6 and not regexp_full_match(cell, '-?\\d+[.,]\\d+'))
                    > {MAXIMUM_DISTINCT_SHARE} * sum(row_count)
                or count(*) filter (regexp_full_match(cell, '\\w+')) = sum(row_count)
            )
        from (
            select file_id, upper(trim_padding({column.name}_text)) as cell, count(*) as row_count
            from raw where not is_missing({column.name}_text) group by all
        )
        group by file_id order by file_id
    """
    rows = connection.execute(query, list(IDENTIFIER_VALUES.values())).fetchall()
    for file_id, matching_shares, is_mostly_distinct in rows:
        contents = [
            content
            for content, share in zip(IDENTIFIER_VALUES, matching_shares, strict=True)
            if share > MAXIMUM_IDENTIFIER_SHARE
        ] + ["a different value for most records"] * is_mostly_distinct
        if contents:
            raise UserError(
                f"{input_files[file_id]['file_name']}, column {name}: holds {contents[0]}, which "
                f"could identify a patient. Remove it from the setting {SETTING}."
            )
