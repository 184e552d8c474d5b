"""The tables in which builds are recorded: `builds` and `node_results` in `settings`."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, astuple, dataclass, field
from typing import Any

from duckdb import DuckDBPyConnection

from road_casualties.relations import quote_identifier, quote_literal

WORKING_SCHEMAS = ["staging", "driving_for_work", "linkage", "linkage_quality", "learned_linkage"]


@dataclass
class NodeResult:
    """The fingerprints are None unless the node passed, with everything upstream up to date."""

    status: str
    build_number: int | None = None
    inputs_fingerprint: str | None = None
    code_fingerprint: str | None = None


@dataclass
class BuildRecord:
    build_number: int
    command: str
    # The directory that the staged records came from, and the hashes behind the fingerprints.
    input_directory: str | None = None
    root_inputs: dict[str, str] = field(default_factory=dict)
    # The nodes that `dbt retry` would run.
    unfinished_nodes: list[str] = field(default_factory=list)


class Store:
    def __init__(self, connection: DuckDBPyConnection, database: str) -> None:
        self.connection = connection
        self.catalog = quote_identifier(database)
        self.database = database

    def fetch_rows(self, query: str, parameters: list[Any] | None = None) -> list[Any]:
        """Run `query`, in which `{db}` stands for the database's name."""
        return self.connection.execute(query.replace("{db}", self.catalog), parameters).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self.connection.begin()
        try:
            yield
        except BaseException:
            self.connection.rollback()
            raise
        self.connection.commit()

    def create_tables(self, node_names: set[str]) -> None:
        """Create the tables, after migrating a database from 0.3.1 or earlier."""
        if self._has_column("node_results", "has_passed"):
            self._drop_renamed_relations(node_names)
            self.fetch_rows("drop table {db}.settings.node_results")
        self.fetch_rows("""
            create schema if not exists {db}.settings;
            create table if not exists {db}.settings.builds (
                build_number integer, started_at timestamp, command varchar,
                input_directory varchar, root_inputs varchar, unfinished_nodes varchar
            );
            create table if not exists {db}.settings.node_results (
                unique_id varchar, status varchar, build_number integer,
                inputs_fingerprint varchar, code_fingerprint varchar
            )
        """)

    def load_last_build(self) -> BuildRecord:
        rows = self.fetch_rows("""
            select * exclude (started_at) from {db}.settings.builds
            order by build_number desc limit 1
        """)
        if not rows:
            return BuildRecord(0, "")
        [(number, command, directory, root_inputs, unfinished)] = rows
        return BuildRecord(number, command, directory, *map(json.loads, (root_inputs, unfinished)))

    def save_build(self, build: BuildRecord) -> None:
        *values, root_inputs, unfinished = astuple(build)
        self.fetch_rows(
            """
            merge into {db}.settings.builds using (
                select ?::integer, localtimestamp, ?::varchar, ?::varchar, ?, ?
            ) as new (build_number, started_at, command, input_directory, root_inputs, unfinished)
            using (build_number)
            when matched then update set unfinished_nodes = new.unfinished
            when not matched then insert
            """,
            [*values, json.dumps(root_inputs), json.dumps(unfinished)],
        )

    def load_results(self) -> dict[str, NodeResult]:
        rows = self.fetch_rows("from {db}.settings.node_results")
        return {key: NodeResult(*values) for key, *values in rows}

    def save_results(self, results: Mapping[str, NodeResult]) -> None:
        rows = [{"unique_id": key, **asdict(result)} for key, result in results.items()]
        structure = [dict.fromkeys(["unique_id", *asdict(NodeResult(""))], "varchar")]
        self.fetch_rows("delete from {db}.settings.node_results")
        self.fetch_rows(
            "insert into {db}.settings.node_results select unnest(from_json(?, ?), max_depth := 2)",
            [json.dumps(rows), json.dumps(structure)],
        )

    def save_status(self, values: Mapping[str, Any], table: Mapping[str, Any]) -> None:
        """Write `main.build_status`. `table` is its definition, from build_status.yml."""
        columns = table["columns"]
        casts = ", ".join(f"cast(? as {each['data_type']}) as {each['name']}" for each in columns)
        self.fetch_rows(
            f"create or replace table {{db}}.main.build_status as select {casts}",
            [values[each["name"]] for each in columns],
        )
        targets = {"table {db}.main.build_status": table} | {
            f"column {{db}}.main.build_status.{each['name']}": each for each in columns
        }
        for target, definition in targets.items():
            self.fetch_rows(f"comment on {target} is {quote_literal(definition['description'])}")

    def _has_column(self, table: str, column: str) -> bool:
        query = """
            from duckdb_columns() where database_name = ? and schema_name = 'settings'
                and table_name = ? and column_name = ?
        """
        return bool(self.fetch_rows(query, [self.database, table, column]))

    def _drop_renamed_relations(self, node_names: set[str]) -> None:
        """Drop the working tables of models that no longer exist, since they hold records."""
        query = """
            select table_schema, table_name, if(table_type = 'VIEW', 'view', 'table')
            from information_schema.tables
            where table_catalog = ? and list_contains(?, table_schema) and
                'model.road_casualties.' || table_name in (
                    select unique_id from {db}.settings.node_results
                )
        """
        for schema, name, kind in self.fetch_rows(query, [self.database, WORKING_SCHEMAS]):
            if name not in node_names:
                self.fetch_rows(f'drop {kind} {{db}}.{schema}."{name}"')
