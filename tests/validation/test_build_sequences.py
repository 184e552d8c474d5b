"""Seeded random sequences of real dbt commands, edits and faults, on a copy of the demo.

Whenever `build_status` says `passed`, the tables must equal those of a clean build.
"""

import random
import shutil

import pytest
from harness import DEMO, hash_tables, run_build, run_dbt
from resave import load_table, save_table

EPISODES, VEHICLES = "hes/simulated-hes-apc-2223.txt", "stats19/simulated-vehicle-2024.csv"
# Each file's versions: the original, one with other results, and one that stops a build.
VERSIONS = {
    EPISODES: {
        "changed": lambda table: table.iloc[50:, ::-1],
        "faulty": lambda table: table.drop(columns="ADMIDATE"),
    },
    VEHICLES: {
        "changed": lambda table: table.iloc[:, ::-1].assign(towing_and_articulation="4"),
        "faulty": lambda table: table.head(20),
    },
}
SETTINGS = [{}, {"work_first_year": 2023}, {"linkage_lowest_linked_band": "best"}]
COMMANDS = [
    ["build"],
    ["build", "--selector", "work"],
    ["build", "--selector", "linkage"],
    ["build", "--select", "linkage_files+", "--exclude-resource-type", "unit_test"],
    ["build", "--select", "base_hes_episodes+", "--exclude-resource-type", "unit_test"],
    ["run", "--select", "work_vehicles"],
    ["seed"],
    ["retry"],
]
STEP_COUNT = 16


class Session:
    def __init__(self, directory):
        self.directory, self.data = directory, shutil.copytree(DEMO, directory / "data")
        self.versions = dict.fromkeys(VERSIONS, "original")
        self.settings, self.clean_builds = {}, {}
        self.built = run_build(self.data, directory / "session")
        self.clean_builds[self.get_state({})] = hash_tables(self.built)

    def get_state(self, settings):
        return repr((self.versions, settings))

    def edit_file(self, name, version):
        self.versions[name] = version
        table = VERSIONS[name].get(version, lambda table: table)(load_table(DEMO / name))
        save_table(table, self.data / name, sep="|" if name == EPISODES else ",")
        # Saving may change the bytes of the original, and with them its hash in `input_files`.
        if version == "original":
            shutil.copyfile(DEMO / name, self.data / name)

    def run_command(self, command, settings):
        """Run the command, check the invariants, and return the status."""
        before = hash_tables(self.built)
        self.built = run_dbt(command, self.data, self.directory / "session", settings)
        status = self.built.query("from build_status").status.item()
        assert "Traceback" not in self.built.output
        assert self.built.succeeded or status == "failed"
        if self.versions[VEHICLES] == "faulty" or "work_frist_year" in settings:
            assert hash_tables(self.built) == before
        # A retry with nothing to do starts no build.
        if status == "passed" and "Nothing to do" not in self.built.output:
            assert hash_tables(self.built) == self.get_clean_tables(), self.built.output
        return status

    def get_clean_tables(self):
        """Build afresh from the files as they are now, under the settings in `run_record`."""
        record = self.built.query("from run_record").set_index("item").value
        settings = {
            name: value
            for each in SETTINGS
            for name, value in each.items()
            if record[name] == str(value)
        }
        state = self.get_state(settings)
        if state not in self.clean_builds:
            directory = self.directory / f"clean-{len(self.clean_builds)}"
            self.clean_builds[state] = hash_tables(run_build(self.data, directory, vars=settings))
        return self.clean_builds[state]


@pytest.mark.parametrize("seed", [1, 2])
def test_passed_always_means_equal_to_a_clean_build(tmp_path, seed):
    generator, session = random.Random(seed), Session(tmp_path)
    statuses = []
    for _ in range(STEP_COUNT):
        is_faulty = "faulty" in session.versions.values()
        if is_faulty and generator.random() < 0.6:
            name = next(name for name, each in session.versions.items() if each == "faulty")
            session.edit_file(name, generator.choice(["original", "changed"]))
        elif generator.random() < 0.3:
            session.edit_file(
                generator.choice(list(VERSIONS)), generator.choice(["changed", "faulty"])
            )
        if generator.random() < 0.25:
            session.settings = generator.choice(SETTINGS)
        settings = {"work_frist_year": 2023} if generator.random() < 0.1 else session.settings
        [command] = generator.choices(COMMANDS, [3, 1, 1, 1, 1, 1, 1, 2])
        statuses.append(session.run_command(command, settings))
        print(session.versions, settings, command, statuses[-1])
    assert {"passed", "failed"} <= set(statuses)
