"""The published linkage against Splink, from prepared records to best links with runner-up scores.

Each side runs in a fresh process, with the same DuckDB settings, reads the same prepared tables
and writes to memory.
"""

import json
import resource
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import duckdb

from benchmarks.processes import ResourceUsage
from road_casualties.relations import quote_literal

MODEL = "model.road_casualties.linkage_best_pairs"


def compare(
    database: Path, target: Path, shortcuts: bool = False
) -> tuple[ResourceUsage, ResourceUsage]:
    """Time ours and Splink's on a built database, whose compiled SQL is in the directory `target`.

    Raises AssertionError unless every link, score and runner-up score is the same. `shortcuts`
    gives Splink our postcode masks and sphere points.
    """
    model = json.loads((target / "manifest.json").read_text(encoding="utf-8"))["nodes"][MODEL]
    usages, links = [], []
    with tempfile.TemporaryDirectory() as temporary_directory:
        for side, query in (("ours", model["compiled_code"]), ("splink", None)):
            answers = Path(temporary_directory, f"{side}.parquet")
            with ProcessPoolExecutor(1, get_context("spawn")) as process:
                run = process.submit(_time_best_pairs, database, query, answers, shortcuts)
                usages.append(run.result())
            links.append(duckdb.read_parquet(str(answers)))
        ours, theirs = links
        differing = len(ours.except_(theirs)) + len(theirs.except_(ours))
        if differing or not len(ours):
            raise AssertionError(f"{differing} rows differ from Splink's, of {len(ours)}")
    return usages[0], usages[1]


def _time_best_pairs(
    database: Path, sql: str | None, answers: Path, shortcuts: bool
) -> ResourceUsage:
    if sql is None:
        from benchmarks.splink_peer import best_pairs
    connection = duckdb.connect(config={"preserve_insertion_order": False})
    connection.execute("set enable_progress_bar = false; set perfect_ht_threshold = 21")
    connection.execute(f"attach {quote_literal(database)} (read_only)")
    schema = f'"{database.stem}".linkage'
    admissions = f"(from {schema}.linkage_admissions where is_comparable)"
    started = time.perf_counter()
    if sql is None:
        best_pairs(connection, admissions, f"{schema}.linkage_casualties", shortcuts)
    else:
        connection.execute(f"create table our_best_pairs as {sql}")
    usage = ResourceUsage(time.perf_counter() - started, _get_peak_gigabytes())
    table = connection.table("our_best_pairs" if sql else "splink_best_pairs")
    table.select("admission_row, casualty_row, score, runner_up_score").to_parquet(str(answers))
    return usage


def _get_peak_gigabytes() -> float:
    """This process's peak memory. Linux's getrusage would count the parent's too."""
    status = Path("/proc/self/status")
    if not status.exists():
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e9
    return int(status.read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e9
