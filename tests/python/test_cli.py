import os
import shutil
import subprocess
import sys

import pytest
from harness import DEMO, ROOT
from typer.testing import CliRunner

from road_casualties.cli import app
from road_casualties.errors import UserError
from road_casualties.project import find_project


def run_command(*arguments):
    return CliRunner().invoke(
        app, [str(argument) for argument in arguments], catch_exceptions=False
    )


def test_a_copy_of_the_project_is_used_from_inside_it(tmp_path, monkeypatch):
    run_command("init", tmp_path / "mine")
    monkeypatch.chdir(tmp_path / "mine" / "models")
    assert find_project() == tmp_path / "mine"


def test_another_dbt_project_is_not_mistaken_for_ours(tmp_path, monkeypatch):
    (tmp_path / "dbt_project.yml").write_text("name: road_casualties_extra\n")
    monkeypatch.chdir(tmp_path)
    assert find_project() == ROOT.resolve()


def test_a_mistyped_input_directory_does_not_fall_back_to_the_demo(tmp_path):
    assert (
        run_command("build", "--data", tmp_path / "absent", "--db", tmp_path / "x.duckdb").exit_code
        == 2
    )
    assert list(tmp_path.iterdir()) == []


def test_the_command_uses_the_database_that_a_dotenv_file_gives_dbt(tmp_path):
    (tmp_path / ".env").write_text("ROAD_CASUALTIES_DB=named.duckdb\n")
    env = {name: value for name, value in os.environ.items() if "ROAD_CASUALTIES" not in name}
    command = [sys.executable, "-m", "road_casualties", "docs"]
    done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert "named.duckdb does not exist" in done.stderr


def test_simulate_writes_an_input_directory(tmp_path):
    assert (
        run_command(
            "simulate", "--out", tmp_path / "in", "--scale", 0.005, "--years", 2024
        ).exit_code
        == 0
    )
    assert {"stats19", "hes", "postcodes", "truth"} <= {p.name for p in (tmp_path / "in").iterdir()}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--profile", "bad"], "low, typical, high"),
        (["--plant-on", DEMO], "go together"),
        (["--plant-on", DEMO, "--postcodes", DEMO, "--scale", 2], "does not apply"),
    ],
)
def test_simulate_explains_bad_options(tmp_path, options, message):
    with pytest.raises(UserError, match=message):
        run_command("simulate", "--out", tmp_path / "in", *options)


def test_build_refuses_other_files_that_a_selection_would_not_read(demo, tmp_path):
    """The whole output is the one message."""
    other = shutil.copytree(DEMO, tmp_path / "other", ignore=shutil.ignore_patterns("*-2021.csv"))
    database = shutil.copy(demo.database, tmp_path)
    command = [sys.executable, "-m", "road_casualties", "build", "--db", database]
    command += ["--data", other, "--selector", "work"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (1, f"Building {database}\n")
    assert done.stderr == (
        f"Error: The files in {other} are not those that the database was built from, and this "
        "command would not read them. Run a build with no selection.\n"
    )
