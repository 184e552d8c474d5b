"""The dbt-duckdb plugin: resource limits, short error messages, and the functions of the hooks."""

import gc
import json
import os
from pathlib import Path
from typing import Any

import duckdb
from dbt.adapters.duckdb.credentials import DuckDBCredentials
from dbt.adapters.duckdb.plugins import BasePlugin
from dbt.contracts.graph.nodes import Exposure
from dbt_common.exceptions import DbtRuntimeError

from road_casualties.build.lifecycle import Build
from road_casualties.build.store import Store
from road_casualties.dbt_output import install_console_filter
from road_casualties.errors import UserError

LIMITS = {
    "threads": ("ROAD_CASUALTIES_THREADS", "a whole number, 1 or more"),
    "memory_limit": ("ROAD_CASUALTIES_MEMORY", "a size with a unit, such as 4GB"),
}
# DuckDB would take 80% of memory, but the Python models share its process and need as much again.
SHARE_OF_DUCKDBS_DEFAULT = 0.5

# When a start hook fails, dbt 1.12.0 reads `schema` from each skipped node, and exposures lack it.
Exposure.schema = ""  # type: ignore[attr-defined]


def get_default_memory_limit() -> str:
    """DuckDB finds out how much memory there is, within any container's or job's own limit."""
    with duckdb.connect() as connection:
        query = "select parse_formatted_bytes(current_setting('memory_limit'))"
        [(limit,)] = connection.execute(query).fetchall()
    return f"{int(limit * SHARE_OF_DUCKDBS_DEFAULT)}B"


def read_limits() -> tuple[dict[str, str], list[str]]:
    """Return the limits in the environment that DuckDB accepts, and a message for each other."""
    limits, errors = {}, []
    for key, (name, expected) in LIMITS.items():
        if value := os.environ.get(name):
            try:
                duckdb.connect(config={key: value}).close()
                limits[key] = value
            except duckdb.Error:
                errors.append(f"{name} is {value!r}, but must be {expected}.")
    return limits, errors


class Plugin(BasePlugin):
    build: Build | None = None

    def update_connection_config(self, creds: DuckDBCredentials, config: dict[str, Any]) -> None:
        # The parsed project lasts as long as the run, so the collector need not keep walking it.
        gc.freeze()
        install_console_filter()
        # The start hook reports an invalid limit, so that `build_status` records the failure.
        limits, self.limit_errors = read_limits()
        config.update(limits)
        if not {"memory_limit", "max_memory"} & config.keys():
            config["memory_limit"] = get_default_memory_limit()
        path = Path(creds.path)
        if not path.parent.is_dir():
            raise DbtRuntimeError(f"UserError: The directory {path.parent} does not exist.")
        try:
            if path.exists():
                duckdb.connect(path, config=config).close()
        except duckdb.IOException as error:
            raise DbtRuntimeError(
                f"UserError: {path} cannot be opened for writing. If a viewer, notebook or another "
                f"build has it open, close that and run again. DuckDB says: {error}"
            ) from None

    def configure_connection(self, conn: duckdb.DuckDBPyConnection) -> None:
        """Define the SQL functions that the macros of the same names call, with JSON."""

        def begin_build(request_json: str) -> str:
            request = json.loads(request_json)
            self.build = Build(Store(conn.cursor(), request["database"]), request)
            try:
                self.build.begin(self.limit_errors)
            except UserError as error:
                return str(error)
            return ""

        def end_build(statuses_json: str) -> str:
            build, self.build = self.build, None
            return "\n".join(build.end(json.loads(statuses_json))) if build else ""

        for function in (begin_build, end_build):
            conn.create_function(function.__name__, function, side_effects=True)
