"""Simulated inputs as large as the files that DfT and ONS publish.

    python -m benchmarks.large_inputs since-1979 DIRECTORY
    python -m benchmarks.large_inputs all-postcodes DIRECTORY

`since-1979` writes the same ten years twice: alone in DIRECTORY/since-2016, and after 37 earlier
years in DIRECTORY/since-1979. `all-postcodes` extends the postcode file of a simulated directory.
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

from road_casualties.simulate import simulate

POSTCODE_COUNT = 2_700_000
# Years before 2000 had about twice as many collisions as recent ones.
COPIES_PER_YEAR = 2


def write_files_since_1979(directory: Path) -> None:
    with TemporaryDirectory() as temporary_directory:
        source = (
            simulate(Path(temporary_directory, "data"), seed=1001, mix_layouts=False).directory
            / "stats19"
        )
        for table in "collision", "vehicle", "casualty":
            recent = duckdb.read_csv(str(source / f"*-{table}-2???.csv"), all_varchar=True)
            recent.to_view("recent")
            early = f"{_build_early_years_sql(recent.columns)} union all"
            for name, before in ("since-2016", ""), ("since-1979", early):
                (directory / name / "stats19").mkdir(parents=True, exist_ok=True)
                path = directory / name / "stats19" / f"{table}.csv"
                duckdb.execute(f"copy ({before} from recent) to ?", [str(path)])


def _build_early_years_sql(columns: list[str]) -> str:
    """Return SQL for relabelled copies of 2019, which has no 29 February."""
    date = ", left(date, 6) || year as date" if "date" in columns else ""
    return f"""
        select recent.* replace (
            concat(year, copy, collision_ref_no[2:]) as collision_index,
            year::varchar as collision_year {date}
        )
        from recent, range(1979, 2016) as years (year), range({COPIES_PER_YEAR}) as copies (copy)
        where collision_year = '2019'
    """


def extend_postcode_file(directory: Path) -> None:
    """The added rows are copies, with another digit in the inward code."""
    relabelled = "left(pcds, -3) || (pcds[-3]::integer + step) % 10 || right(pcds, 2)"
    path = directory / "postcodes" / "nspl.csv"
    with duckdb.connect() as connection:
        connection.read_csv(str(path), all_varchar=True).to_table("postcodes")
        connection.sql(f"""
            select distinct on (pcds) * from (
                select postcodes.* replace ({relabelled} as pcds)
                from postcodes, range(1, 4) as steps (step)
            ) anti join postcodes using (pcds)
            order by pcds limit {POSTCODE_COUNT} - (select count(*) from postcodes)
        """).insert_into("postcodes")
        connection.table("postcodes").write_csv(str(path))


def main() -> None:
    tasks = {"since-1979": write_files_since_1979, "all-postcodes": extend_postcode_file}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=tasks)
    parser.add_argument("directory", type=Path)
    options = parser.parse_args()
    tasks[options.task](options.directory)


if __name__ == "__main__":
    main()
