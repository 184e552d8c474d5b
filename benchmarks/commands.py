"""Time what users run after a build: exports, the docs site, queries and partial builds."""

import re
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import duckdb

from benchmarks.processes import ROOT, get_database_path, time_command, time_dbt
from road_casualties.project import copy_project

EDITS = [
    ("work_records", "dbt_project.yml", "other_minimum_count: 100", "other_minimum_count: 90"),
    ("work", "dbt_project.yml", "other_minimum_count: 90", "other_minimum_count: 80"),
    ("weights", "seeds/method/linkage_weights.csv", "age,within,0,1.29", "age,within,0,1.2"),
    ("links", "dbt_project.yml", "linked_band: moderate", "linked_band: high"),
    ("linkage", "dbt_project.yml", "linked_band: high", "linked_band: low"),
]
WORKED_QUERIES = [
    query
    for page in ("driving-for-work-queries.md", "any-question.md")
    for query in re.findall(r"```sql\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)
]


def time_commands(input_directory: Path, directory: Path, repeats: int) -> None:
    """Print the times for the build in `directory`. All but that of the docs are medians."""
    export: list[str | Path] = [sys.executable, "-m", "road_casualties", "export"]
    export += ["--db", get_database_path(directory), "--out", directory / "export"]
    for options in [], ["--area", "Sheffield"]:
        seconds = median(time_command(*export, *options).seconds for _ in range(repeats))
        print(f"{' '.join(['export', *options])}: {seconds:.1f} s", flush=True)
    slowest = median(max(time_worked_queries(directory)) for _ in range(repeats))
    print(f"slowest worked query: {slowest:.2f} s", flush=True)
    print("docs:", time_dbt(input_directory, directory, "docs", "generate", "--static"), flush=True)


def time_partial_builds(input_directory: Path, directory: Path, memory_cap: int | None) -> None:
    """Each partial build follows a real edit, in a copy of the project, so dbt parses again."""
    project = directory / "project"
    copy_project(project)
    time_dbt(input_directory, directory, "parse", "--project-dir", str(project))
    for selector, name, old, new in EDITS:
        (project / name).write_text((project / name).read_text().replace(old, new))
        arguments = ["build", "--project-dir", str(project), "--selector", selector]
        print(
            f"--selector {selector}:",
            time_dbt(input_directory, directory, *arguments, memory_cap=memory_cap),
        )


def time_worked_queries(directory: Path) -> Iterator[float]:
    """Each query opens the database afresh, so that none uses a warm buffer pool."""
    for query in WORKED_QUERIES:
        start = time.perf_counter()
        with duckdb.connect(get_database_path(directory), read_only=True) as connection:
            connection.sql(query).fetchall()
        yield time.perf_counter() - start
