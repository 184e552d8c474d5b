"""Opening a finished build for export."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from road_casualties.errors import UserError
from road_casualties.export.results import Results

STATUS_DESCRIPTIONS = {
    "running": "was interrupted",
    "failed": "failed, or one of its tests did",
    "incomplete": "left some tables or tests out of date",
}


@contextmanager
def open_results(database: Path, area: str | None) -> Iterator[Results]:
    with _connect(database) as connection:
        if _has_only_linkage_failed(connection):
            # These tables shadow the publication tables that describe both methods.
            connection.execute("set search_path = 'work_only,main'")
        else:
            [(status,)] = connection.sql("select status from build_status").fetchall()
            if status != "passed":
                raise UserError(
                    f"Nothing was exported: the last build of {database} "
                    f"{STATUS_DESCRIPTIONS.get(status, status)}. Run a whole build that passes."
                )
        yield Results(connection, area)


def is_linkage_omitted(database: Path) -> bool:
    """Whether an export holds driving for work alone, because the linkage failed."""
    with _connect(database) as connection:
        return _has_only_linkage_failed(connection)


def is_work_only(results: Results) -> bool:
    return _has_only_linkage_failed(results.connection)


def _has_only_linkage_failed(connection: duckdb.DuckDBPyConnection) -> bool:
    return bool(connection.sql("from build_status where failed_method = 'linkage'").fetchall())


@contextmanager
def _connect(database: Path) -> Iterator[duckdb.DuckDBPyConnection]:
    if not database.is_file():
        raise UserError(f"{database} does not exist. Run road-casualties build first.")
    try:
        connection = duckdb.connect(database, True, {"autoinstall_known_extensions": False})
    except duckdb.Error as error:
        raise UserError(
            f"{database} cannot be read. If a build or a viewer has it open, close that and run "
            f"again. DuckDB says: {error}"
        ) from None
    with connection:
        try:
            yield connection
        except (duckdb.CatalogException, duckdb.BinderException) as error:
            raise UserError(
                f"{database} was not built by this version of road-casualties. Build it again. "
                f"DuckDB says: {str(error).splitlines()[0]}"
            ) from None
