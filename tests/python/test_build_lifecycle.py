"""The life cycle's rules, on a small graph with a stand-in for dbt, over many random sequences.

tests/validation/test_build_sequences.py checks the same invariant with dbt and the real project.
"""

import os
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import duckdb
import pytest
import yaml
from harness import ROOT
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from road_casualties.build.lifecycle import Build
from road_casualties.build.settings import find_setting_errors
from road_casualties.build.store import Store
from road_casualties.errors import UserError

# Each node's parents, in an order that dbt could run them in.
PARENTS = {
    "weights": [],
    "work_settings": [],
    "stats19_files": [],
    "linkage_files": [],
    "base_vehicles": ["stats19_files"],
    "base_episodes": ["linkage_files"],
    "work_result": ["base_vehicles", "work_settings"],
    "links": ["base_vehicles", "base_episodes", "weights"],
    "work_admissions": ["work_result", "links"],
}
MARTS = ["work_result", "links", "work_admissions"]
FILES = {"stats19": ("stats19_files", "base_vehicles"), "hes": ("linkage_files", "base_episodes")}


def load_yaml(path):
    return yaml.safe_load((ROOT / path).read_text(encoding="utf-8"))


PROJECT_VARS = load_yaml("dbt_project.yml")["vars"]
RULES = {
    name: rule
    for model in load_yaml("models/validation/settings/settings.yml")["models"]
    for name, rule in model.get("config", {}).get("meta", {}).get("rules", {}).items()
}
STATUS_TABLE = load_yaml("models/marts/run_metadata/build_status.yml")["sources"][0]["tables"][0]


class BuildMachine(RuleBasedStateMachine):
    """A table's value is a tuple of its own input and its parents' values."""

    def __init__(self):
        super().__init__()
        self.directory = TemporaryDirectory()
        self.root = Path(self.directory.name)
        self.environment = patch.dict(os.environ, ROAD_CASUALTIES_DATA=self.directory.name)
        self.environment.start()
        self.connection = duckdb.connect()
        self.tables, self.unfinished = {}, []
        self.weights, self.setting, self.edit_count = 0, 1, 0
        for source in FILES:
            (self.root / source).mkdir()
            self.edit_file(source, is_faulty=False)

    def teardown(self):
        self.environment.stop()
        self.directory.cleanup()

    def compute_table(self, name, tables):
        own = {"weights": self.weights, "work_settings": self.setting, "work_result": self.setting}
        for source, readers in FILES.items():
            own |= dict.fromkeys(readers, (self.root / source / "file").read_text())
        if name.startswith("base_") and own[name].startswith("faulty"):
            return None
        return own.get(name), *(tables[parent] for parent in PARENTS[name])

    def create_request(self, command, selected):
        nodes = {
            name: {
                "name": name,
                "resource_type": "seed" if name == "weights" else "model",
                "schema": "main" if name in MARTS else "staging",
                "parents": parents,
                "checksum": str(self.weights) if name == "weights" else "",
                "path": name,
                "is_ephemeral": False,
            }
            for name, parents in PARENTS.items()
        }
        rules = {"year": {"type": "integer"}}
        return {
            "command": command,
            "project_directory": self.directory.name,
            "is_sampled": False,
            "selected": selected,
            "nodes": nodes,
            "settings": {"work_settings": {"rules": rules, "values": {"year": self.setting}}},
            "project_vars": [],
            "command_vars": [],
            "status_table": STATUS_TABLE,
        }

    def run_command(self, command, selected, failing=None, is_retry=False, is_killed=False):
        store = Store(self.connection, "memory")
        build = Build(store, self.create_request(command, [] if is_retry else selected))
        statuses = dict.fromkeys(selected, "skipped")
        try:
            build.begin([])
        except UserError:
            build.end({})
            self.unfinished = selected
            assert self.get_status() == ("failed", None)
            return
        blocked = set()
        for name in PARENTS:
            if blocked & set(PARENTS[name]):
                blocked.add(name)
            elif name in selected:
                value = None if name == failing else self.compute_table(name, self.tables)
                statuses[name] = "success" if value else "error"
                self.tables |= {name: value} if value else {}
                blocked |= set() if value else {name}
        if is_killed:
            assert self.get_status() == ("running", None)
            return
        build.end(statuses)
        self.unfinished = [name for name in selected if statuses[name] != "success"]
        self.check_status(
            is_whole=len(selected) == len(PARENTS), applies_settings=command != "seed"
        )

    def get_status(self):
        return self.connection.sql("select status, failed_method from build_status").fetchall()[0]

    def check_status(self, is_whole, applies_settings):
        status, failed_method = self.get_status()
        if is_whole:
            assert (status == "passed") == (not self.unfinished)
        if status != "passed" and not failed_method:
            return
        setting = self.setting
        if not applies_settings:
            self.setting = self.tables["work_settings"][0]
        clean = {}
        for name in PARENTS:
            clean[name] = self.compute_table(name, clean)
        self.setting = setting
        for name in MARTS if status == "passed" else ["work_result"]:
            assert self.tables[name] == clean[name]

    @initialize()
    def build_first(self):
        self.build_everything()

    @rule()
    def build_everything(self):
        self.run_command("build", list(PARENTS))

    @rule(
        selected=st.lists(st.sampled_from(list(PARENTS)), min_size=1, unique=True),
        failing=st.none() | st.sampled_from(list(PARENTS)),
        is_killed=st.sampled_from([False, False, False, True]),
    )
    def build_selection(self, selected, failing, is_killed):
        self.run_command("build", selected, failing, is_killed=is_killed)

    @rule(root=st.sampled_from(list(PARENTS)))
    def build_descendants(self, root):
        selected = [root]
        for name, parents in PARENTS.items():
            selected += [name] if set(parents) & set(selected) else []
        self.run_command("build", selected)

    @rule()
    def seed(self):
        self.run_command("seed", ["weights"])

    @rule()
    def retry(self):
        if self.unfinished:
            self.run_command("build", self.unfinished, is_retry=True)

    @rule(source=st.sampled_from(list(FILES)), is_faulty=st.sampled_from([False, False, True]))
    def edit_file(self, source, is_faulty):
        self.edit_count += 1
        (self.root / source / "file").write_text("faulty" * is_faulty + "x" * 9 * self.edit_count)

    @rule(value=st.sampled_from([1, 2, "mistyped"]))
    def change_setting(self, value):
        self.setting = value

    @rule(value=st.sampled_from([0, 1]))
    def edit_seed(self, value):
        self.weights = value


TestBuildMachine = BuildMachine.TestCase
TestBuildMachine.settings = settings(max_examples=25, stateful_step_count=20)


def test_a_database_from_0_3_1_loses_only_its_renamed_working_tables():
    connection = duckdb.connect()
    connection.execute("""
        create schema settings; create schema staging;
        create table settings.node_results as
        select 'model.road_casualties.' || unnest(['read_vehicles', 'stg_vehicles', 'mine'])
            as unique_id, true as has_passed;
        create table staging.read_vehicles (a int); create table staging.stg_vehicles (a int);
        create table staging.by_hand (a int); create table mine (a int)
    """)
    Store(connection, "memory").create_tables({"stg_vehicles"})
    tables = {
        name for (name,) in connection.sql("select table_name from duckdb_tables()").fetchall()
    }
    assert tables == {"stg_vehicles", "by_hand", "mine", "builds", "node_results"}


def list_setting_errors(changes, project_names=PROJECT_VARS):
    seeds = {path.stem: path for path in (ROOT / "seeds").rglob("*.csv")}
    command_names = changes.keys() - set(project_names)
    return list(
        find_setting_errors(PROJECT_VARS | changes, RULES, project_names, command_names, seeds)
    )


def test_every_setting_has_a_rule_that_its_default_meets():
    assert RULES.keys() == PROJECT_VARS.keys()
    assert list_setting_errors({}) == []


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"colour": "red"}, "There is no setting named colour. docs/settings.md"),
        ({"linkage_fatal_is_serious": "no"}, "must be true or false"),
        ({"disclosure_round_to": 0}, "must be a whole number from 1 to"),
        ({"disclosure_round_to": True}, "must be a whole number"),
        ({"disclosure_round_to": None}, "must be a whole number"),
        ({"input_bad_value_share": 5}, "must be a number from 0 to 1"),
        ({"input_column_names": "a"}, "must be a mapping"),
        ({"work_model": "glm"}, "must be one of: logistic, boosted"),
        ({"work_adjustment_factors": "dft"}, "must be one of: derived, dft_2026"),
        ({"work_first_year": 2024, "work_last_year": 2023}, "at least work_first_year"),
        ({"work_model_file": "absent.json"}, "a file that exists"),
    ],
)
def test_each_kind_of_rule_can_fail(changes, message):
    [error] = list_setting_errors(changes)
    assert message in error


def test_a_users_own_var_is_allowed_but_a_misspelt_setting_is_not():
    assert list_setting_errors({}, [*PROJECT_VARS, "my_region"]) == []
    [error] = list_setting_errors({}, [*PROJECT_VARS, "work_frist_year"])
    assert "Did you mean work_first_year?" in error
