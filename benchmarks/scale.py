"""Time a whole default build for an input directory, and the commands that follow it.

python -m benchmarks.scale build INPUT_DIRECTORY [--gigabytes 4] [--rerun]
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.commands import time_commands, time_partial_builds
from benchmarks.processes import get_database_path, read_node_seconds, time_dbt


def time_build(input_directory: Path, directory: Path, memory_cap: int | None, rerun: bool) -> None:
    print("parse:", time_dbt(input_directory, directory, "parse"))
    print("build:", time_dbt(input_directory, directory, "build", memory_cap=memory_cap))
    print(f"database: {get_database_path(directory).stat().st_size / 1e9:.1f} GB")
    slowest = sorted(read_node_seconds(directory).items(), key=lambda node: -node[1])[:15]
    print("slowest:", ", ".join(f"{name} {seconds:.1f} s" for name, seconds in slowest))
    time_commands(input_directory, directory, repeats=1)
    if rerun:
        time_partial_builds(input_directory, directory, memory_cap)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=["build"])
    parser.add_argument("input_directory", type=Path)
    parser.add_argument("--gigabytes", type=int, help="a cap on the build's memory")
    parser.add_argument("--rerun", action="store_true", help="also time partial builds")
    options = parser.parse_args()
    with TemporaryDirectory() as temporary_directory:
        time_build(
            options.input_directory.resolve(),
            Path(temporary_directory),
            options.gigabytes and options.gigabytes * 2**30,
            options.rerun,
        )


if __name__ == "__main__":
    main()
