"""Whole default builds: against an earlier release, as the years grow, and under a memory cap."""

import io
import subprocess
import tarfile
from pathlib import Path

from benchmarks.processes import ROOT, ResourceUsage, get_database_path, time_dbt

# Release 0.3.1.
RELEASE_COMMIT = "16a2802"


def extract_release(output_directory: Path) -> Path:
    """Write that release's project, from this repository's history."""
    command = ["git", "archive", RELEASE_COMMIT]
    archive = subprocess.run(command, cwd=ROOT, check=True, capture_output=True).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(output_directory)
    return output_directory


def time_whole_build(
    input_directory: Path,
    directory: Path,
    project: Path | None = None,
    memory_cap: int | None = None,
) -> ResourceUsage:
    """Time a build into a new database, with the project already parsed."""
    time_dbt(input_directory, directory, "parse", project=project)
    get_database_path(directory).unlink(missing_ok=True)
    return time_dbt(input_directory, directory, "build", project=project, memory_cap=memory_cap)
