"""Storing a Python model's result, for the materialization `uncompressed_table`."""

import pyarrow
from duckdb import DuckDBPyConnection, DuckDBPyRelation


def store_uncompressed(
    connection: DuckDBPyConnection,
    records: DuckDBPyRelation | pyarrow.Table,
    relation: str,
    column_names: list[str] | None,
) -> None:
    """Replace the table `relation` with `records`, leaving `column_names`, or all, uncompressed."""
    connection.register("stored_records", records)
    columns = ", ".join(
        f'"{name}" {sql_type}'
        + (
            " using compression uncompressed"
            if column_names is None or name in column_names
            else ""
        )
        for name, sql_type, *_ in connection.execute("describe stored_records").fetchall()
    )
    connection.begin()
    try:
        connection.execute(f"""
            create or replace table {relation} ({columns});
            insert into {relation} from stored_records
        """)
    except BaseException:
        connection.rollback()
        raise
    connection.commit()
    connection.unregister("stored_records")
