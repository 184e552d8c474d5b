"""Time reading and checking the input files, against one typed DuckDB scan of the same columns.

    python -m benchmarks.reading INPUT_DIRECTORY... [--repeats 3]

Our time runs from the start of the first manifest model to the end of the last gate, so it covers
hashing, storing and dbt's overhead for each node. The scan reads into memory and checks nothing.
It needs tidy CSV files.
"""

import argparse
import json
import time
from datetime import datetime
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import duckdb

from benchmarks.processes import get_database_path, read_node_seconds, time_dbt
from road_casualties.inputs.scan import NULL_TEXT, escape_glob

SQL_TYPES = dict.fromkeys(("code", "integer", "hes_age"), "integer") | {
    "number": "double",
    "date": "date",
    "time": "time",
}


def time_reading(input_directory: Path, directory: Path) -> float:
    selection = ["--select", "+linkage_gate", "--indirect-selection", "empty"]
    time_dbt(input_directory, directory, "build", *selection)
    results = json.loads((directory / "target" / "run_results.json").read_text())["results"]
    timings = {result["unique_id"].split(".")[2]: result["timing"] for result in results}
    start = min(timings[name][0]["started_at"] for name in ("stats19_files", "linkage_files"))
    end = timings["linkage_gate"][-1]["completed_at"]
    return (datetime.fromisoformat(end) - datetime.fromisoformat(start)).total_seconds()


def time_typed_scan(directory: Path) -> float:
    with duckdb.connect(get_database_path(directory), read_only=True) as connection:
        files = connection.sql("""
            select kind, path, header
            from (from staging.stats19_files union all from staging.linkage_files)
            where kind is not null
        """).fetchall()
        seed = connection.sql("select kind, column_name, value_type from seeds.input_columns")
        types = {(kind, name): SQL_TYPES.get(value) for kind, name, value in seed.fetchall()}
    # HES writes an unknown sex as X.
    types["hes_episodes", "sex"] = None
    with duckdb.connect(config={"preserve_insertion_order": False}) as connection:
        start = time.perf_counter()
        for index, (kind, path, header_json) in enumerate(files):
            header = json.loads(header_json)
            read = {
                f"c{position}": types[kind, name] or "varchar"
                for name, positions in header["match"]["positions"].items()
                for position in positions
            }
            connection.execute(
                f"""
                create table file_{index} as select {", ".join(read)} from read_csv(
                    ?, delim = ?, columns = ?, nullstr = ?, dateformat = ?, quote = '"',
                    header = true, auto_detect = false
                )
                """,
                [
                    escape_glob(path),
                    header["separator"],
                    {f"c{i}": read.get(f"c{i}", "varchar") for i in range(len(header["names"]))},
                    NULL_TEXT,
                    "%d/%m/%Y" if kind == "collisions" else "%Y-%m-%d",
                ],
            )
        return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("input_directories", type=Path, nargs="+")
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    with TemporaryDirectory() as temporary_directory:
        directory = Path(temporary_directory)
        for input_directory in options.input_directories:
            ours, scans = [], []
            for _ in range(options.repeats):
                get_database_path(directory).unlink(missing_ok=True)
                ours.append(time_reading(input_directory.resolve(), directory))
                scans.append(time_typed_scan(directory))
            print(
                f"{input_directory}: reading and checking {median(ours):.1f} s, typed scan "
                f"{median(scans):.1f} s, {median(ours) / median(scans):.1f}x"
            )
            slowest = sorted(read_node_seconds(directory).items(), key=lambda item: -item[1])[:14]
            print(", ".join(f"{name} {seconds:.1f}" for name, seconds in slowest))


if __name__ == "__main__":
    main()
