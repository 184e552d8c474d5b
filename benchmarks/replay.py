"""Reruns compiled dbt models in memory, so that a study runs dbt and stages each dataset once."""

import json
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any

import duckdb
import pandas as pd

from benchmarks.processes import DATABASE_NAME, get_database_path

LINKAGE_DIRECTORIES = {"linkage", "learned_linkage", "linkage_quality"}
WORK_DIRECTORIES = {"driving_for_work"}


class Replay:
    """The models in `directories` that `targets` need, from the build in `build_directory`.

    Their other parents are the inputs: tables that a caller may edit before each `run`.
    """

    def __init__(self, build_directory: Path, targets: list[str], directories: set[str]) -> None:
        manifest = build_directory / "target" / "manifest.json"
        nodes = json.loads(manifest.read_text(encoding="utf-8"))["nodes"]
        graph: dict[str, list[str]] = {}
        pending = [f"model.road_casualties.{name}" for name in targets]
        while pending:
            node = nodes[key := pending.pop()]
            is_replayed = directories.intersection(node["fqn"]) or _is_ephemeral(node)
            if node["resource_type"] == "model" and is_replayed:
                graph[key] = [parent for parent in node["depends_on"]["nodes"] if parent in nodes]
                pending += [parent for parent in graph[key] if parent not in graph]
        order = list(TopologicalSorter(graph).static_order())
        self.models = [nodes[key] for key in order if key in graph]
        input_names = [nodes[key]["relation_name"] for key in order if key not in graph]
        with duckdb.connect(get_database_path(build_directory), read_only=True) as built:
            self.inputs = {name: built.table(name).to_arrow_table() for name in input_names}
        self.connection = duckdb.connect(config={"preserve_insertion_order": False})
        self.connection.execute(f"attach ':memory:' as {DATABASE_NAME}; use {DATABASE_NAME}")
        for schema in {nodes[key]["schema"] for key in order}:
            self.connection.execute(f"create schema if not exists {schema}")
        self.reset_inputs()

    def reset_inputs(self) -> None:
        """Restore the staged tables, seeds and settings."""
        for name, table in self.inputs.items():
            self.connection.register("source", table)
            self.connection.execute(f"create or replace table {name} as from source")
            # A replay must not overwrite the weights or the model that the build saved.
            for setting in {"learned_save_weights_to", "work_save_model_to"} & {
                *table.schema.names
            }:
                self.connection.execute(f"update {name} set {setting} = null")

    def replace_staged_table(self, name: str, records: pd.DataFrame) -> None:
        """Replace the rows of `staging.<name>` with `records`, in which -1 is a missing value."""
        names = records.columns.intersection(self.connection.table(f"staging.{name}").columns)
        columns = ", ".join(f"nullif({column}::varchar, '-1') as {column}" for column in names)
        self.connection.register("records", records).execute(
            f"truncate staging.{name};"
            f"insert into staging.{name} by name select {columns} from records"
        )

    def run(self, start: str | None = None) -> None:
        """Build every model, or only `start` and its descendants."""
        rebuilt: set[str] = set()
        for node in self.models:
            if start in (None, node["name"]) or rebuilt.intersection(node["depends_on"]["nodes"]):
                rebuilt.add(node["unique_id"])
                if not _is_ephemeral(node):
                    self._build_model(node)

    def _read_relation(self, name: str) -> duckdb.DuckDBPyRelation:
        return self.connection.sql(f"from {name}")

    def _build_model(self, node: dict[str, Any]) -> None:
        kind = "view" if node["config"]["materialized"] == "view" else "table"
        create = f"create or replace {kind} {node['relation_name']} as "
        if parameters := node["config"].get("parameters"):
            signature = f"{node['relation_name']}({', '.join(parameters)})"
            create = f"create or replace macro {signature} as table "
        if node["language"] == "sql":
            self.connection.execute(create + node["compiled_code"])
            return
        module: dict[str, Any] = {}
        exec(node["compiled_code"], module)
        result = module["model"](module["dbtObj"](self._read_relation), self.connection)
        # A model may still be reading as it is written, so writing needs its own cursor.
        is_relation = isinstance(result, duckdb.DuckDBPyRelation)
        writer = self.connection if is_relation else self.connection.cursor()
        writer.register("result", result).execute(create + "from result")


def _is_ephemeral(node: dict[str, Any]) -> bool:
    return node["config"]["materialized"] == "ephemeral"
