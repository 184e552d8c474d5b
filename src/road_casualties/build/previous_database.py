"""Checking the database of an earlier release, which `work_revisions` reads."""

from pathlib import Path

import duckdb

from road_casualties.relations import quote_literal

# Every release since 0.3.1 has these. A later one must keep reading them.
REQUIRED_TABLES = (
    "main.work_estimates",
    "main.work_vehicles",
    "driving_for_work.work_journeys",
    "driving_for_work.work_collision_details",
)


def find_unmet_database_requirement(path: Path) -> str | None:
    """Return what the file at `path` must be, or None if it is that."""
    with duckdb.connect() as connection:
        try:
            literal = quote_literal(path)
            connection.execute(f"attach {literal} as previous (type duckdb, read_only)")
        except duckdb.Error:
            return "a DuckDB file, other than this build's, that no program has open for writing"
        try:
            for table in REQUIRED_TABLES:
                connection.sql(f"describe previous.{table}").fetchall()
            status = connection.sql("from previous.main.build_status").df().iloc[0]
        except duckdb.Error:
            return "a database with the estimates of release 0.3.1 or later"
    if status["status"] != "passed" and status.get("failed_method") != "linkage":
        return f"a database whose build_status is passed, not {status['status']}"
    return None
