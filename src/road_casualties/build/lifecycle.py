"""Deciding whether a build may start, and what state it leaves the database in.

Nothing is dropped. Each node is recorded with the fingerprints that it was built under, and is
current while they equal those of the project, settings and files as they are now.
"""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from road_casualties.build.graph import (
    Fingerprint,
    Graph,
    Node,
    compute_hash,
    hash_file_states,
    hash_shared_code,
)
from road_casualties.build.settings import find_setting_errors
from road_casualties.build.store import BuildRecord, NodeResult, Store
from road_casualties.build.summary import summarise_inputs
from road_casualties.errors import UserError
from road_casualties.inputs.directory import (
    SOURCE_DIRECTORIES,
    get_input_directory,
    has_hes_files,
    list_source_files,
)

STATUSES = {"success": "passed", "pass": "passed", "warn": "passed", "skipped": "skipped"}
# These commands apply no setting to a table, so they are checked against the recorded ones.
COMMANDS_WITHOUT_SETTINGS = ("seed", "test")
LINKAGE_ROOTS = ("linkage_files", "base_casualty_homes")


class Build:
    """One dbt command. `request` is the dictionary that the macro `begin_build` assembles."""

    def __init__(self, store: Store, request: Mapping[str, Any]) -> None:
        self.store, self.request = store, request
        self.project_directory = Path(request["project_directory"])
        self.graph = Graph({key: Node(**fields) for key, fields in request["nodes"].items()})
        self.shared_code = hash_shared_code(self.project_directory)
        with store.transaction():
            store.create_tables({node.name for node in self.graph.nodes.values()})
        self.previous = store.load_last_build()
        self.results = store.load_results()
        # dbt reports no selection for a retry.
        selected = set(request["selected"] or self.previous.unfinished_nodes)
        self.selected = [key for key in self.graph.runnable if key in selected]
        self.selected_names = {self.graph.nodes[key].name for key in self.selected}
        self.record = BuildRecord(
            self.previous.build_number + 1,
            request["command"],
            self.previous.input_directory,
            dict(self.previous.root_inputs),
            self.selected,
        )
        self.root_inputs: dict[str, str] = {}
        self.is_refused = False

    def begin(self, environment_errors: list[str]) -> None:
        """Record the start, or raise UserError with every table as it was."""
        try:
            if errors := [*environment_errors, *self._find_setting_errors()]:
                raise UserError("\n".join(errors))
            self.root_inputs = self._hash_root_inputs()
            if error := next(self._find_stale_ancestors(), None):
                raise UserError(error)
        except UserError:
            self.is_refused = True
            self._save("failed")
            raise
        for name in self.selected_names & self.root_inputs.keys():
            self.record.root_inputs[name] = self.root_inputs[name]
        if self.selected_names & SOURCE_DIRECTORIES.keys():
            self.record.input_directory = str(get_input_directory().absolute())
        for key in self.selected:
            self.results[key] = NodeResult("running", self._get_build_number(key))
        if self.selected:
            self._save("running")

    def end(self, dbt_statuses: Mapping[str, str]) -> list[str]:
        """Record each node's outcome and the status, and return the summary's lines."""
        statuses = {
            key: STATUSES.get(dbt_statuses[key], "failed")
            for key in self.graph.runnable
            if key in dbt_statuses
        }
        if self.is_refused or not (statuses or self.selected):
            return []
        expected = self.graph.compute_fingerprints(self.root_inputs, self.shared_code)
        for key, status in (dict.fromkeys(self.selected, "skipped") | statuses).items():
            is_passed = status == "passed"
            number = self.record.build_number if is_passed else self._get_build_number(key)
            self.results[key] = NodeResult(status, number)
        for key in statuses:
            if statuses[key] == "passed" and not self.request["is_sampled"]:
                self._record_fingerprint(key, expected)
        self.record.unfinished_nodes = [k for k in statuses if statuses[k] != "passed"]
        # A file may have changed while it was being read.
        expected = self.graph.compute_fingerprints(self._hash_root_inputs(), self.shared_code)
        outdated = {key for key in self.graph.runnable if not self._is_current(key, expected)}
        has_failed = any(self.results[k].status == "failed" for k in outdated if k in self.results)
        status = "failed" if has_failed else "incomplete" if outdated else "passed"
        is_work_current = outdated <= self.graph.find_descendants(LINKAGE_ROOTS)
        self._save(status, "linkage" if has_failed and is_work_current else None)
        return self._summarise(status, outdated, is_work_current)

    def _find_setting_errors(self) -> Iterator[str]:
        models = self.request["settings"].values()
        return find_setting_errors(
            {name: value for model in models for name, value in model["values"].items()},
            {name: rule for model in models for name, rule in model["rules"].items()},
            self.request["project_vars"],
            self.request["command_vars"],
            {node.name: self.project_directory / node.path for node in self.graph.nodes.values()},
        )

    def _hash_root_inputs(self) -> dict[str, str]:
        """Hash the settings or files that each settings model and manifest would read now."""
        hashes = {}
        for name, model in self.request["settings"].items():
            values, rules = model["values"], model["rules"]
            contents = [_fingerprint_file(values[key], rules[key]) for key in rules if values[key]]
            hashes[name] = compute_hash(sorted(values.items()), list(filter(None, contents)))
        if self.request["command"] in COMMANDS_WITHOUT_SETTINGS:
            hashes |= self.previous.root_inputs
        root = self._find_input_directory()
        for name, directories in SOURCE_DIRECTORIES.items():
            # The staged records substitute for files that have since been removed.
            hashes[name] = self.previous.root_inputs.get(name, "")
            if root.is_dir():
                states = hash_file_states(list_source_files(root, directories), root)
                hashes[name] = compute_hash(states, has_hes_files(root))
        return hashes

    def _find_input_directory(self) -> Path:
        reads_files = self.selected_names & SOURCE_DIRECTORIES.keys()
        if reads_files or "ROAD_CASUALTIES_DATA" in os.environ or not self.previous.input_directory:
            return get_input_directory()
        return Path(self.previous.input_directory)

    def _find_stale_ancestors(self) -> Iterator[str]:
        """Explain why the selected models would be built from out-of-date or unchecked tables."""
        nodes = self.graph.nodes
        models = [key for key in self.selected if nodes[key].resource_type == "model"]
        upstream = set().union(*(self.graph.ancestors[key] for key in models)) - set(self.selected)
        expected = self.graph.compute_fingerprints(self.root_inputs, self.shared_code)
        for key in (key for key in self.graph.runnable if key in upstream):
            name, result = nodes[key].name, self.results.get(key, NodeResult("missing"))
            if result.status == "passed" and result.inputs_fingerprint == expected[key].inputs:
                continue
            if result.status != "passed" or name not in self.root_inputs:
                yield (
                    f"This selection reads {name}, which is missing or out of date. "
                    "Run a build with no selection."
                )
            elif name in SOURCE_DIRECTORIES:
                yield (
                    f"The files in {self._find_input_directory()} are not those that the database "
                    "was built from, and this command would not read them. Run a build with no "
                    "selection."
                )
            else:
                yield (
                    f"The settings differ from those in {name}, which this selection leaves out. "
                    "Give the same --vars as before, or run a build with no selection."
                )

    def _record_fingerprint(self, key: str, expected: Mapping[str, Fingerprint]) -> None:
        upstream = [
            (self.results.get(each, NodeResult("missing")), expected[each])
            for each in self.graph.ancestors[key]
            if not self.graph.nodes[each].is_ephemeral
        ]
        if all(result.inputs_fingerprint == each.inputs for result, each in upstream):
            self.results[key].inputs_fingerprint = expected[key].inputs
        if all(result.code_fingerprint == each.code for result, each in upstream):
            self.results[key].code_fingerprint = expected[key].code

    def _is_current(self, key: str, expected: Mapping[str, Fingerprint]) -> bool:
        result = self.results.get(key, NodeResult("missing"))
        recorded = (result.inputs_fingerprint, result.code_fingerprint)
        return recorded == (expected[key].inputs, expected[key].code)

    def _get_build_number(self, key: str) -> int | None:
        return self.results[key].build_number if key in self.results else None

    def _list_table_builds(self) -> list[int]:
        tables = [key for key, node in self.graph.nodes.items() if node.schema == "main"]
        return sorted({number for key in tables if (number := self._get_build_number(key))})

    def _save(self, status: str, failed_method: str | None = None) -> None:
        values = {
            "status": status,
            "build_number": self.record.build_number,
            "tables_from_builds": self._list_table_builds(),
            "failed_method": failed_method,
        }
        with self.store.transaction():
            self.store.save_build(self.record)
            self.store.save_results(self.results)
            self.store.save_status(values, self.request["status_table"])

    def _summarise(self, status: str, outdated: set[str], is_work_current: bool) -> list[str]:
        current = {self.graph.nodes[key].name for key in set(self.graph.runnable) - outdated}
        was_read = bool(self.selected_names & SOURCE_DIRECTORIES.keys())
        lines = summarise_inputs(self.store, current, self.record.input_directory, was_read)
        if status == "incomplete":
            lines.append(
                f"{len(outdated)} models, seeds or tests are missing or out of date, so "
                "build_status is incomplete."
            )
        elif status == "failed" and is_work_current:
            lines.append("The linkage failed. Driving for work is complete, and can be exported.")
        elif status == "failed" and self.record.build_number not in self._list_table_builds():
            lines.append("No table in main was changed.")
        return lines


def _fingerprint_file(value: Any, rule: Mapping[str, Any]) -> bytes | str | None:
    """Identify the content of the file that a setting names, if it names one."""
    if rule.get("is_database"):
        path = Path(value).expanduser()
        return hash_file_states([path], path.parent)
    return Path(value).expanduser().read_bytes() if rule.get("is_input_file") else None
