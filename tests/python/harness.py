"""Runs dbt as a user would, on a chosen input directory and a database of its own."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import duckdb
import pytest

from road_casualties.files import write_atomically

ROOT = Path(__file__).parents[2]
DEMO = ROOT / "data" / "demo"
SHARED = ROOT.parent / "shared" / "data"
PARSE_CACHE = ROOT / "target" / "parse_cache"
DBT = Path(sys.executable).with_name("dbt")

needs_shared = pytest.mark.skipif(
    not SHARED.is_dir(), reason="the real data, which is not part of the project, is absent"
)


@dataclass
class Build:
    database: Path
    output: str
    succeeded: bool

    def query(self, sql):
        with duckdb.connect(self.database, read_only=True) as connection:
            return connection.sql(sql).df()


def hash_tables(built):
    """Return a hash of the rows of each relation in `main` but `build_status`."""
    names = "select table_name from information_schema.tables where table_schema = 'main'"
    with duckdb.connect(built.database, read_only=True) as connection:
        return {
            name: connection.sql(f'select sum(hash(each)) from "{name}" as each').fetchall()
            for (name,) in connection.sql(names).fetchall()
            if name != "build_status"
        }


def get_dbt_environment(data, output_directory, env=None):
    return os.environ | {
        "ROAD_CASUALTIES_DATA": str(data),
        "ROAD_CASUALTIES_DB": str(output_directory / "road_casualties.duckdb"),
        "DBT_TARGET_PATH": str(output_directory / "target"),
        "DBT_LOG_PATH": str(output_directory / "logs"),
        "DBT_USE_COLORS": "false",
        **(env or {}),
    }


def run_dbt(arguments, data, output_directory, vars=None, env=None):
    """Run one dbt command on the database in `output_directory`.

    dbt parses the project again if the database path or the vars differ. So the path is relative,
    and each set of vars has a cached parse, which dbt still checks against the project's files.
    """
    command = [DBT, *arguments]
    if vars:
        command += ["--vars", json.dumps(vars, default=str)]
    parsed = output_directory / "target" / "partial_parse.msgpack"
    cached = PARSE_CACHE / hashlib.sha256(repr(vars or None).encode()).hexdigest()
    # A parse holds the project's path, and vars that name a temporary file never recur.
    is_cacheable = "--project-dir" not in arguments and "/" not in repr(vars)
    parsed.parent.mkdir(parents=True, exist_ok=True)
    if is_cacheable and cached.exists():
        shutil.copyfile(cached, parsed)
    environment = get_dbt_environment(Path(ROOT, data), output_directory) | {
        "ROAD_CASUALTIES_DB": "road_casualties.duckdb",
        "DBT_PROJECT_DIR": str(ROOT),
        "DBT_PROFILES_DIR": str(ROOT),
        **(env or {}),
    }
    done = subprocess.run(
        command, cwd=output_directory, env=environment, capture_output=True, text=True
    )
    if is_cacheable and parsed.exists():
        with write_atomically(cached) as temporary_path:
            shutil.copyfile(parsed, temporary_path)
    database = output_directory / environment["ROAD_CASUALTIES_DB"]
    return Build(database, done.stdout + done.stderr, done.returncode == 0)


def run_build(
    data, output_directory, select=None, vars=None, env=None, check=True, start_from=None, args=()
):
    """Run `dbt build` into `output_directory`, on a copy of the database of `start_from`."""
    output_directory.mkdir(parents=True, exist_ok=True)
    if start_from:
        shutil.copy(start_from.database, output_directory / "road_casualties.duckdb")
    arguments = ["build", *args]
    if select:
        arguments += ["--select", *select.split(), "--exclude-resource-type", "unit_test"]
    result = run_dbt(arguments, data, output_directory, vars, env)
    assert result.succeeded or not check, result.output
    return result


def edit_database(build, directory, sql):
    database = shutil.copy(build.database, directory / "road_casualties.duckdb")
    with duckdb.connect(database) as connection:
        connection.execute(sql)
    return database


def read_file_bytes(directory):
    return {p.relative_to(directory): p.read_bytes() for p in directory.rglob("*") if p.is_file()}
