"""Times whole commands, as a user would run them."""

import json
import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import psutil

ROOT = Path(__file__).parents[1]
DBT = str(Path(sys.executable).with_name("dbt"))
DATABASE_NAME = "road_casualties"
# The default limit on a machine whose memory is the cap.
DUCKDB_MEMORY_SHARE = 0.4


@dataclass(frozen=True)
class ResourceUsage:
    seconds: float
    peak_gigabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.peak_gigabytes:.1f} GB"


def time_command(
    *command: str | Path,
    environment: dict[str, str] | None = None,
    working_directory: Path = ROOT,
    memory_cap: int | None = None,
) -> ResourceUsage:
    """Run a command to success. Its memory is sampled twenty times a second.

    It is killed if that passes `memory_cap` bytes, as in a container. A limit on address space
    would also count memory that the allocator has returned.
    """
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(command, cwd=working_directory, env=os.environ | (environment or {}))
    while process.poll() is None:
        peak = max(peak, process.memory_info().rss)
        if memory_cap and peak > memory_cap:
            process.kill()
        time.sleep(0.05)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return ResourceUsage(time.perf_counter() - start, peak / 1e9)


def get_database_path(directory: Path) -> Path:
    return directory / f"{DATABASE_NAME}.duckdb"


def read_node_seconds(directory: Path) -> dict[str, float]:
    results = json.loads((directory / "target" / "run_results.json").read_text())["results"]
    return {result["unique_id"].split(".")[2]: result["execution_time"] for result in results}


def time_dbt(
    input_directory: Path,
    directory: Path,
    *arguments: str,
    memory_cap: int | None = None,
    project: Path | None = None,
) -> ResourceUsage:
    """Run dbt with its database and artefacts in `directory`. `project` is another checkout."""
    directory.mkdir(parents=True, exist_ok=True)
    environment = {
        "ROAD_CASUALTIES_DATA": str(input_directory),
        "ROAD_CASUALTIES_DB": str(get_database_path(directory)),
        "DBT_TARGET_PATH": str(directory / "target"),
        "DBT_LOG_PATH": str(directory / "logs"),
    }
    if memory_cap:
        environment["ROAD_CASUALTIES_MEMORY"] = f"{int(memory_cap * DUCKDB_MEMORY_SHARE)}B"
    if project:
        environment["PYTHONPATH"] = str(project / "src")
    return time_command(
        *(DBT, "--quiet", *arguments),
        environment=environment,
        working_directory=project or ROOT,
        memory_cap=memory_cap,
    )
