"""Loads one input file through the library, as the base models do, without dbt."""

from functools import cache

import duckdb
import pyarrow
from harness import ROOT

from road_casualties.errors import UserError
from road_casualties.inputs.columns import ADMISSION_KINDS, load_columns
from road_casualties.inputs.containers import Entry
from road_casualties.inputs.extra_columns import locate_extra_columns
from road_casualties.inputs.manifest import SCHEMA, describe_file
from road_casualties.inputs.recognition import recognise_entry
from road_casualties.inputs.records import FLAGS, load_records


@cache
def connect():
    connection = duckdb.connect()
    for name in ("input_columns", "stats19_codes", "hes_codes"):
        seed = connection.read_csv(str(ROOT / f"seeds/codes/{name}.csv"), all_varchar=True)
        seed.to_table(name)
    return connection


def get_columns(user_names=None):
    return load_columns(connect().table("input_columns"), user_names)


def load_file(path, exclusions=None, extra_names=()):
    """Return the records of one file as dictionaries, and the counts of its other rows.

    Each flag column lists the names of the flagged columns.
    """
    connection = connect().cursor()
    files = list(recognise_entry(Entry(path, path.name), get_columns()))
    for file in files:
        if file.error:
            raise UserError(file.error)
    locate_extra_columns({f.entry.name: f.header for f in files if f.header}, extra_names)
    rows = [
        describe_file(file) | {"file_id": index, "extra_names": extra_names}
        for index, file in enumerate(files)
        if file.header
    ]
    if not rows:
        raise UserError(f"{path.name} is not read: {files[0].reason_not_read}")
    kind = rows[0]["kind"]
    loaded = load_records(
        connection,
        connection.sql(f"select '{kind}' as kind"),
        connection.from_arrow(pyarrow.Table.from_pylist(rows, SCHEMA)),
        connection.table("input_columns"),
        connection.table("hes_codes" if kind in ADMISSION_KINDS else "stats19_codes"),
        exclusions,
    )
    others = loaded.filter("row_status <> 'kept'").select("row_status, row_count").fetchall()
    names = sorted(column.name for column in get_columns() if column.kind == kind)
    flags = [f"list_filter({names}, lambda _, i: {f} >> (i - 1) & 1 = 1) as {f}" for f in FLAGS]
    records = loaded.filter("row_status = 'kept'").select(
        f"* exclude (file_id, row_status, row_count) replace ({', '.join(flags)})"
    )
    return records.query("records", "from records order by all").to_arrow_table().to_pylist(), dict(
        others
    )
