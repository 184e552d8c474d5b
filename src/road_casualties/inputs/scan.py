"""Copying the needed columns of each file into temporary tables.

DuckDB reads a regular file directly, with numeric types where a sample suggests them. If a value
does not convert, it reads the file as text. Any other file goes row by row through `read_records`.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import batched

import duckdb
import pyarrow

from road_casualties.errors import UserError
from road_casualties.inputs.columns import Column
from road_casualties.inputs.containers import Entry, translate_read_errors
from road_casualties.inputs.headers import Header, Sample
from road_casualties.inputs.rows import read_records
from road_casualties.relations import quote_literal

# Integers are read as floats, because DuckDB's integer cast would round 34.5 without an error.
NUMERIC_TYPES = {"code": "float", "integer": "float", "hes_age": "float", "number": "double"}
NUMERIC_PATTERNS = {"float": r"-?\d+(\.0)?", "double": r"-?\d+(\.\d+)?"}
NULL_TEXT = ["", "NULL", "NA"]
BATCH_ROWS = 50_000
READ_ERRORS = (duckdb.ConversionException, duckdb.InvalidInputException, duckdb.IOException)


def escape_glob(path: object) -> str:
    """Return the path in a form that DuckDB, which takes every path as a pattern, reads as is."""
    return re.sub(r"([*?\[])", r"[\1]", str(path))


class RawTable:
    """The temporary view `raw` of every file: `<name>` holds numbers, and `<name>_text` text.

    `exclusions` maps a row status to a SQL condition on a file's columns. A row that meets one is
    counted and not stored, so that memory does not grow with the rows that are not needed.
    """

    def __init__(
        self,
        connection: duckdb.DuckDBPyConnection,
        columns: Sequence[Column],
        exclusions: Mapping[str, str],
    ) -> None:
        self.connection, self.columns, self.exclusions = connection, columns, exclusions
        self.key = next(
            column.name
            for column in columns
            if column.tolerance == "none" and column.value_type not in NUMERIC_TYPES
        )
        self.stored_names: set[str] = set()
        self.file_ids: list[int] = []

    def create_view(self) -> None:
        parts = [f"from raw_{file_id}" for file_id in self.file_ids]
        query = " union all by name ".join(["(select 0 as file_id where false)", *parts])
        self.connection.execute(f"create or replace temp view raw as {query}")

    def append_file(self, file_id: int, entry: Entry, sample: Sample) -> Counter[str]:
        """Store the file's records, and return the number of its other rows by status."""
        header = sample.header
        assert header is not None
        if entry.file_format == "parquet":
            return self._append_parquet(file_id, entry, header)
        if entry.member is None and entry.sheet is None and header.line_index == 0:
            with suppress(*READ_ERRORS):
                with suppress(duckdb.ConversionException):
                    return self._append_csv(file_id, entry, header, self._infer_types(sample))
                return self._append_csv(file_id, entry, header, {})
        with translate_read_errors(entry.name):
            return self._append_rows(file_id, entry, header)

    def _infer_types(self, sample: Sample) -> dict[int, str]:
        assert sample.header is not None
        rows, types = sample.rows, {}
        for column in self.columns:
            positions = sample.header.match.positions.get(column.name)
            sql_type = NUMERIC_TYPES.get(column.value_type)
            if positions and sql_type and not any(map(str.isalpha, column.missing_values)):
                cells = {row[positions[0]] for row in rows} - set(NULL_TEXT)
                is_numeric = all(re.fullmatch(NUMERIC_PATTERNS[sql_type], cell) for cell in cells)
                # The point in 414.393 may separate thousands, which only the text can show.
                if is_numeric and not any(re.fullmatch(r"[1-9]\d\d\.\d{3}", c) for c in cells):
                    types[positions[0]] = sql_type
        return types

    def _append_csv(
        self, file_id: int, entry: Entry, header: Header, types: Mapping[int, str]
    ) -> Counter[str]:
        # Nothing is left to DuckDB's sniffer, whose guesses change with row order.
        source = f"""read_csv(
            {quote_literal(escape_glob(entry.path))}, auto_detect = false, header = true,
            delim = {quote_literal(header.separator)}, quote = '"', escape = '"',
            compression = '{"gzip" if entry.file_format == "gzip" else "none"}',
            nullstr = {NULL_TEXT}, hive_partitioning = false,
            columns = { ({f"c{i}": types.get(i, "varchar") for i in range(len(header.names))}) }
        )"""
        key_name = header.names[header.match.positions[self.key][0]]
        others = [f'"{name}" is null' for name in header.match.positions if name != self.key]
        irregular_row = f"""
            when {self.key} is null or {self.key} = {quote_literal(key_name)} then error('bad row')
            when {" and ".join(others)} then error('bad row')
            when ascii({self.key}) between 48 and 57 then true
            when regexp_matches({self.key}, '^[A-Za-z]*[0-9]') then true
            else error('bad row')
        """
        return self._insert(file_id, source, header, types, f"case {irregular_row} end")

    def _append_parquet(self, file_id: int, entry: Entry, header: Header) -> Counter[str]:
        aliases = ", ".join(f"c{index}" for index in range(len(header.names)))
        path = quote_literal(escape_glob(entry.path))
        source = f"read_parquet({path}, hive_partitioning = false) as file ({aliases})"
        values = " or ".join(f'"{name}" is not null' for name in header.match.positions)
        try:
            file_types = self.connection.sql(f"from {source}").types
            types = {
                index: NUMERIC_TYPES[column.value_type]
                for column in self.columns
                for index in header.match.positions.get(column.name, [])
                if column.value_type in NUMERIC_TYPES
                and re.search("INT|FLOAT|DOUBLE|DECIMAL", str(file_types[index]))
            }
            return self._insert(file_id, source, header, types, values)
        except READ_ERRORS:
            raise UserError(f"{entry.name} is damaged. Copy or download it again.") from None

    def _append_rows(self, file_id: int, entry: Entry, header: Header) -> Counter[str]:
        positions = header.match.positions
        indexes = {index for found in positions.values() for index in found}
        skipped: Counter[str] = Counter()
        records = read_records(entry, header, positions[self.key][0], skipped)
        # Each record is projected at once, because a HES extract has hundreds of columns.
        narrow = ([row[index] or None for index in indexes] for row in records)
        for batch in batched(narrow, BATCH_ROWS, strict=False):
            arrays = [pyarrow.array(cells, pyarrow.string()) for cells in zip(*batch, strict=True)]
            self.connection.register("batch", pyarrow.table(arrays, [f"c{i}" for i in indexes]))
            source = (
                f"(select if(list_contains({NULL_TEXT}, columns(*)), null, columns(*)) from batch)"
            )
            skipped.update(self._insert(file_id, source, header, {}, "true"))
            self.connection.unregister("batch")
        return skipped

    def _insert(
        self, file_id: int, source: str, header: Header, types: Mapping[int, str], is_record: str
    ) -> Counter[str]:
        """Insert from `source`, whose columns are `c<index>`, so no name from a file is in SQL."""
        inputs, outputs = [], {}
        for column in self.columns:
            positions = header.match.positions.get(column.name, [])
            sql_type = types.get(positions[0], "varchar") if positions else "varchar"
            cells = [f"c{index}" for index in positions] or ["null"]
            value = f"nullif(concat_ws(',', {', '.join(cells)}), '')" if cells[1:] else cells[0]
            inputs.append(f'cast({value} as {sql_type}) as "{column.name}"')
            if positions:
                stored_name = f"{column.name}_text" if sql_type == "varchar" else column.name
                outputs[stored_name] = f'"{column.name}" as "{stored_name}"'
        # A sequence counts the excluded rows in the same pass. `nextval` is never null.
        counters = []
        for status, condition in self.exclusions.items():
            self.connection.execute(f"create or replace temp sequence {status}")
            counters.append(f"when {condition} then nextval('{status}') is null")
        is_new = file_id not in self.file_ids[-1:]
        self.connection.execute(f"""
            {f"create temp table raw_{file_id} as" if is_new else f"insert into raw_{file_id}"}
            select {file_id} as file_id, {", ".join(outputs.values())}
            from (select {", ".join(inputs)} from {source})
            where case when not ({is_record}) then false {" ".join(counters)} else true end
        """)
        self.file_ids += [file_id] * is_new
        self.stored_names.update(outputs)
        return Counter({status: self._read_counter(status) for status in self.exclusions})

    def _read_counter(self, sequence: str) -> int:
        return self.connection.execute(f"select nextval('{sequence}') - 1").fetchall()[0][0]
