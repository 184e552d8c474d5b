"""Loading every file of one kind as typed, checked columns.

Numbers from the typed scan and values parsed from text meet the same checks, in `_check_column`.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Any

import pyarrow
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from road_casualties.inputs import formats
from road_casualties.inputs.columns import (
    ADMISSION_KINDS,
    Column,
    Match,
    load_columns,
    normalise_name,
)
from road_casualties.inputs.containers import Entry, translate_read_errors
from road_casualties.inputs.extra_columns import check_extra_values, create_extra_columns
from road_casualties.inputs.headers import Header, Sample, read_lines
from road_casualties.inputs.scan import NUMERIC_TYPES, RawTable
from road_casualties.relations import quote_literal

# The value types that Python parses, once for each distinct text. text_parsers.sql has the rest.
LOOKUP_TYPES = dict.fromkeys([*NUMERIC_TYPES, "time"], "double") | {
    "date": "date",
    "boolean": "boolean",
    "text_code": "varchar",
}
FLAGS = ("unreadable_columns", "unknown_code_columns", "ambiguous_columns")
STATUS_TYPE = "enum('kept', 'footer', 'repeated_header', 'early_year', 'other_cause', 'no_cause')"

# Each field's codes, by normalised label.
type Codes = Mapping[str, Mapping[str, Any]]
# The manifest's rows, by `file_id`.
type InputFiles = Mapping[int, Mapping[str, Any]]


@dataclass(frozen=True)
class CheckedColumn:
    """SQL for a column's value, and for each of FLAGS that can apply to it."""

    value: str
    flags: dict[str, str]


def load_records(
    connection: DuckDBPyConnection,
    source: DuckDBPyRelation,
    manifest: DuckDBPyRelation,
    seed: DuckDBPyRelation,
    code_seed: DuckDBPyRelation | None = None,
    exclusions: Mapping[str, str] | None = None,
) -> DuckDBPyRelation:
    """Return one row per record of the kind that `source` names, with `row_status` `kept`.

    Each file also has one row for each other status, with its `row_count` and no values. Each of
    FLAGS is a bitmask over the kind's columns in order of name. `exclusions` is as for RawTable.
    A kind of admissions also has the map `extra_columns`.
    """
    [(kind,)] = source.select("kind").fetchall()
    columns = sorted((c for c in load_columns(seed) if c.kind == kind), key=lambda c: c.name)
    codes = _load_codes(code_seed)
    listed = manifest.filter(f"kind = {quote_literal(kind)}").order("file_id")
    rows = [dict(zip(listed.columns, row, strict=True)) for row in listed.fetchall()]
    input_files = {row["file_id"]: row for row in rows}
    create_macros(connection)
    extra_names = (rows[0]["extra_names"] or []) if rows and kind in ADMISSION_KINDS else []
    extra_columns = create_extra_columns(kind, extra_names)
    raw = RawTable(connection, [*columns, *extra_columns], exclusions or {})
    skipped = {file_id: _append_file(raw, file) for file_id, file in input_files.items()}
    raw.create_view()
    for column in columns:
        if column.value_type in LOOKUP_TYPES and f"{column.name}_text" in raw.stored_names:
            _create_lookup(connection, column, codes, input_files)
    for column, name in zip(extra_columns, extra_names, strict=True):
        if f"{column.name}_text" in raw.stored_names:
            check_extra_values(connection, column, name, input_files)
    query = _compose_query(raw, codes, input_files, skipped)
    if kind in ADMISSION_KINDS:
        query = _collect_extra_columns(query, extra_columns, extra_names)
    return connection.sql(query)


def _collect_extra_columns(query: str, columns: list[Column], names: list[str]) -> str:
    """Return `query` with one map, `extra_columns`, in place of `columns`."""
    if not columns:
        return f"select *, null::map(varchar, varchar) as extra_columns from ({query})"
    values = ", ".join(column.name for column in columns)
    return f"""
        select
            * exclude ({values}),
            map([{", ".join(map(quote_literal, names))}], [{values}]) as extra_columns
        from ({query})
    """


def _load_codes(seed: DuckDBPyRelation | None) -> Codes:
    codes: dict[str, dict[str, Any]] = defaultdict(dict)
    rows = [] if seed is None else seed.select("field, code, label, other_labels").fetchall()
    for field, code, label, other_labels in rows:
        for each in (str(code), label, *(other_labels.split("|") if other_labels else ())):
            codes[field].setdefault(normalise_name(each), code)
    return dict(codes)


def create_macros(connection: DuckDBPyConnection) -> None:
    missing = ", ".join(map(quote_literal, formats.MISSING_TEXT))
    connection.execute(f"""
        create or replace temp macro trim_padding(cell) as
        trim(cell, {quote_literal(formats.PADDING)});
        create or replace temp macro is_missing(cell) as
        list_contains([{missing}], upper(trim_padding(cell)));
        create or replace temp macro remove_errors(cell) as
        regexp_replace(cell, {quote_literal(formats.SPREADSHEET_ERROR)}, '', 'gi');
        {files(__package__).joinpath("text_parsers.sql").read_text(encoding="utf-8")}
    """)


def _append_file(raw: RawTable, file: Mapping[str, Any]) -> Counter[str]:
    name, path = file["file_name"], Path(file["path"])
    entry = Entry(path, name, file["file_format"], file["member"], file["sheet"])
    fields = json.loads(file["header"])
    header = Header(**fields | {"match": Match(**fields["match"])})
    with translate_read_errors(name):
        lines = [] if entry.sheet is not None else read_lines(entry)
    return raw.append_file(file["file_id"], entry, Sample(lines, header))


def _create_lookup(
    connection: DuckDBPyConnection,
    column: Column,
    codes: Codes,
    input_files: InputFiles,
) -> None:
    """Create `<column>_lookup`, with the value of each distinct text of the column in each file."""
    texts_by_file: dict[int, list[tuple[str, int]]] = defaultdict(list)
    query = f"""
        select file_id, {column.name}_text, count(*) from raw
        where {column.name}_text is not null group by all
    """
    for file_id, text, row_count in connection.execute(query).fetchall():
        texts_by_file[file_id].append((text, row_count))
    missing = {*formats.MISSING_TEXT, *(each.replace("_", " ") for each in column.missing_values)}
    rows = []
    for file_id, texts in texts_by_file.items():
        counts: Counter[str] = Counter()
        for text, row_count in texts:
            counts[text.strip(formats.PADDING)] += row_count
        parsed = _parse_texts(column, counts, _get_labels(column, codes, input_files[file_id]))
        for text, _ in texts:
            trimmed = text.strip(formats.PADDING)
            value = parsed.values[trimmed]
            is_unreadable = value is None and trimmed.upper() not in missing
            rows.append((file_id, text, value, is_unreadable, trimmed in parsed.ambiguous_texts))
    names = ["file_id", "cell", "value", "is_unreadable", "is_ambiguous"]
    arrays = list(zip(*rows, strict=True)) or [()] * len(names)
    connection.register("lookup", pyarrow.table([pyarrow.array(each) for each in arrays], names))
    connection.execute(f"""
        create or replace temp table {column.name}_lookup (
            file_id integer, cell varchar, value {LOOKUP_TYPES[column.value_type]},
            is_unreadable boolean, is_ambiguous boolean
        );
        insert into {column.name}_lookup from lookup
    """)
    connection.unregister("lookup")


def _get_labels(column: Column, codes: Codes, file: Mapping[str, Any]) -> Mapping[str, Any]:
    """In a file with no `_historic` column, the layout decides a label that both lists have."""
    current, historic_name = codes.get(column.name, {}), f"{column.name}_historic"
    historic = {} if historic_name in file["column_names"] else codes.get(historic_name, {})
    is_current_layout = file["layout"] == "collision_index"
    return {**historic, **current} if is_current_layout else {**current, **historic}


def _parse_texts(
    column: Column, counts: Mapping[str, int], labels: Mapping[str, Any]
) -> formats.ParsedColumn:
    match column.value_type:
        case "date":
            return formats.parse_dates(counts)
        case "time":
            return formats.parse_times(counts)
        case "boolean":
            return formats.parse_booleans(counts)
        case "text_code":
            return formats.parse_text_codes(counts, labels)
    low, high = _get_range(column)

    def is_valid(number: float) -> bool:
        is_infant = column.value_type == "hes_age" and 7001 <= number <= 7007
        is_whole = column.value_type == "number" or number.is_integer()
        return is_whole and (low <= number <= high or is_infant)

    numeric_labels = {label: float(code) for label, code in labels.items() if not label.isdigit()}
    return formats.parse_numbers(counts, is_valid, numeric_labels)


def _get_range(column: Column) -> tuple[float, float]:
    low, high = (column.valid_values or "0 9999").split()
    return float(low), float(high)


def _compose_query(
    raw: RawTable,
    codes: Codes,
    input_files: InputFiles,
    skipped: Mapping[int, Counter[str]],
) -> str:
    parsed, joins, values = ["raw.file_id"], [], []
    flags: dict[str, list[str]] = {flag: ["0"] for flag in FLAGS}
    for bit, column in enumerate(raw.columns):
        name = column.name
        has_text = f"{name}_text" in raw.stored_names
        sources = [f'raw."{name}"'] if name in raw.stored_names else []
        checked = _check_column(column, codes, input_files)
        if has_text and column.value_type in LOOKUP_TYPES:
            sources.append(f"{name}_lookup.value")
            parsed += [
                f"{name}_lookup.{f} as {name}_{f}" for f in ("is_unreadable", "is_ambiguous")
            ]
            joins.append(
                f"left join {name}_lookup on raw.file_id = {name}_lookup.file_id "
                f"and raw.{name}_text = {name}_lookup.cell"
            )
            checked.flags["unreadable_columns"] += f" or {name}_is_unreadable"
            checked.flags["ambiguous_columns"] = f"{name}_is_ambiguous"
        elif column.value_type not in LOOKUP_TYPES:
            text = f"raw.{name}_text" if has_text else "null::varchar"
            sources.append(f"parse_{column.value_type}({text})")
            parsed.append(f"{text} as {name}_text")
        sources = sources or [f"null::{LOOKUP_TYPES[column.value_type]}"]
        parsed.append(f"coalesce({', '.join(sources)}) as {name}_parsed")
        values.append(f'{checked.value} as "{name}"')
        for flag, condition in checked.flags.items():
            flags[flag].append(f"case when {condition} then {1 << bit} else 0 end")
    other_rows = [
        f"union all by name select {file_id} as file_id, '{status}'::{STATUS_TYPE} as row_status, "
        f"{row_count} as row_count"
        for file_id, counts in skipped.items()
        for status, row_count in counts.items()
        if row_count
    ]
    masks = [f"cast({' + '.join(terms)} as bigint) as {flag}" for flag, terms in flags.items()]
    return f"""
        select
            file_id, 'kept'::{STATUS_TYPE} as row_status, 1 as row_count,
            {", ".join(values + masks)}
        from (select {", ".join(parsed)} from raw {" ".join(joins)})
        {" ".join(other_rows)}
    """


def _check_column(column: Column, codes: Codes, input_files: InputFiles) -> CheckedColumn:
    """Return SQL that nulls and flags an invalid value, and flags but keeps an unknown code."""
    parsed, value_type = f"{column.name}_parsed", column.value_type
    if value_type == "extra":
        return CheckedColumn(parsed, {})
    if value_type == "code_list":
        return CheckedColumn(parsed, {"unreadable_columns": f"has_error({column.name}_text)"})
    value, is_valid = parsed, f"{parsed} is not null"
    missing = [quote_literal(each) for each in column.missing_values]
    is_missing = f"{parsed} is null"
    if value_type in NUMERIC_TYPES or value_type == "time":
        is_valid = "{} between {} and {}".format(parsed, *_get_range(column))
        if value_type == "hes_age":
            # HES codes an infant's age as 7001 to 7007.
            is_valid = f"({is_valid} or {parsed} between 7001 and 7007)"
            value = f"if({parsed} > 7000, 0, {parsed})"
        if value_type != "number":
            is_valid += f" and {parsed} = trunc({parsed})"
            value = f"cast({value} as integer)"
        numbers = [each for each in missing if each[1].isdigit()]
        is_missing += "".join(f" or {parsed} = {each}" for each in ["-1", "'nan'", *numbers])
    elif value_type == "date":
        is_valid = f"{parsed} between date '1900-01-02' and date '2100-01-01'"
        is_missing += "".join(f" or {parsed} = {each}" for each in missing)
    elif value_type not in LOOKUP_TYPES:
        text = f"{column.name}_text"
        if column.valid_values:
            is_valid = f"regexp_full_match({parsed}, {quote_literal(column.valid_values)})"
        also = "".join(f" when {text} like {each} then true" for each in missing)
        is_missing = f"""case when {text} is null or {text} = '-1' then true {also}
            else is_missing({text}) end"""
    if column.tolerance == "none":
        is_missing = "false"
    flags = {"unreadable_columns": f"case when {is_valid} then false else not ({is_missing}) end"}
    if value_type in ("code", "text_code"):
        is_unknown = _exclude_codes(parsed, codes[column.name])
        historic_name = f"{column.name}_historic"
        if historic_name in codes:
            # A file without the `_historic` column may hold the codes of either specification.
            separate = [
                i for i, file in input_files.items() if historic_name in file["column_names"]
            ]
            is_unknown = f"""case when {is_unknown} then list_contains({separate}, file_id)
                or {_exclude_codes(parsed, codes[historic_name])} end"""
        flags["unknown_code_columns"] = f"case when {is_unknown} then {is_valid} end"
    return CheckedColumn(f"case when {is_valid} then {value} end", flags)


def _exclude_codes(expression: str, codes: Mapping[str, Any]) -> str:
    return f"{expression} not in ({', '.join(map(quote_literal, sorted(set(codes.values()))))})"
