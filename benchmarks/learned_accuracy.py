"""Errors of the learned linkage, the published method and Splink with EM, on planted admissions.

python -m benchmarks.learned_accuracy STATS19_DIRECTORY POSTCODES LSOA_CENTRES [FIRST_SEED ...]

Each first seed starts a batch of three seeds for each error profile.
The casualties are real and the admissions simulated, so the figures describe the simulation.
"""

import shutil
import sys
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb
import pandas as pd

from benchmarks import splink_em_peer
from benchmarks.processes import get_database_path, time_dbt
from road_casualties.simulate import PROFILES, plant, simulate

SEEDS = 3
KEY = "admission_id, collision_index, vehicle_reference, casualty_reference"
ROWS_TO_KEYS = """
    inner join linkage.linkage_admissions using (admission_row)
    inner join linkage.linkage_casualties using (casualty_row)"""


@dataclass(frozen=True)
class Accuracy:
    links: int
    false: int
    missed: int

    @property
    def errors(self) -> int:
        return self.false + self.missed

    @property
    def precision(self) -> float:
        return 1 - self.false / max(self.links, 1)

    @property
    def recall(self) -> float:
        return 1 - self.missed / (self.links - self.false + self.missed)

    def __str__(self) -> str:
        return (
            f"{self.links:7,} links {self.false:6,} false {self.missed:6,} missed "
            f"{self.errors:6,} errors  precision {self.precision:.4f}  recall {self.recall:.4f}"
        )


def open_with_truth(database: Path, data: Path) -> duckdb.DuckDBPyConnection:
    connection = duckdb.connect(database)
    connection.execute(
        "create temporary table truth as select *, true as is_true from read_csv(?, types = ?)",
        [str(data / "truth" / "links.csv"), {"admission_id": "text", "collision_index": "text"}],
    )
    return connection


def measure_accuracy(connection: duckdb.DuckDBPyConnection, links: str) -> Accuracy:
    [(found, correct, total)] = connection.sql(f"""
        select count(*), count(is_true), (select count(*) from truth)
        from (from {links}) left join truth using ({KEY})""").fetchall()
    return Accuracy(found, found - correct, total - correct)


def measure_splink_accuracy(connection: duckdb.DuckDBPyConnection) -> Accuracy:
    """`splink_links`, one to a casualty, at the threshold that the truth shows to be best."""
    links = f"""(
        select {KEY}, match_weight from splink_links {ROWS_TO_KEYS}
        qualify row_number() over (
            partition by casualty_row order by match_weight desc, admission_row) = 1)"""
    [(threshold,)] = connection.sql(f"""
        select match_weight from {links} left join truth using ({KEY})
        order by sum(if(is_true, 1, -1)) over (order by match_weight desc) desc
        limit 1""").fetchall()
    return measure_accuracy(connection, f"{links} where match_weight >= {threshold} - 1e-9")


def fetch_probabilities(connection: duckdb.DuckDBPyConnection) -> pd.DataFrame:
    """Every proposed link, below the cut-off too."""
    return connection.sql(f"""
        select match_probability as probability, is_true is not null as is_true,
            admission_id in (select admission_id from learned_links) as is_kept
        from learned_linkage.learned_matches {ROWS_TO_KEYS} left join truth using ({KEY})
        where match_probability is not null""").df()


def report_calibration(links: pd.DataFrame) -> None:
    kept = links[links["is_kept"]]
    expected, actual = (1 - kept["probability"]).sum(), (~kept["is_true"]).sum()
    gap = links["is_true"] - links["probability"]
    tenths = gap.groupby((links["probability"] * 10 // 1).clip(upper=9) / 10).agg(["mean", "size"])
    gaps = tenths.query("size >= 200")["mean"]
    print(f"false links: {expected:.0f} expected, {actual} actual. True less expected share:")
    print("  ".join(f"{tenth:.1f}: {gap:+.3f}" for tenth, gap in gaps.items()))


def report_accuracy(data: Path, directory: Path, has_postcodes: bool) -> pd.DataFrame:
    with open_with_truth(_build(data, directory), data) as connection:
        if has_postcodes:
            print(
                "published, accepted ",
                measure_accuracy(connection, "admission_links where confidence_band is not null"),
            )
            print(
                "published, is_linked",
                measure_accuracy(connection, "admission_links where is_linked"),
            )
            splink_em_peer.best_pairs(connection, all_rules=True)
            print("Splink              ", measure_splink_accuracy(connection))
        print("learned             ", measure_accuracy(connection, "learned_links"))
        links = fetch_probabilities(connection)
    report_calibration(links)
    return links


def report_without_true_links(data: Path, directory: Path, days: int, cycle: int) -> None:
    """Moves every admission round a cycle of the police's dates, so that no link can be true."""
    moved = directory / "inputs"
    shutil.copytree(data, moved)
    files = {path: pd.read_csv(path, sep="|", dtype=str) for path in (moved / "hes").iterdir()}
    dates = pd.concat([pd.to_datetime(each["ADMIDATE"]) for each in files.values()])
    start = pd.Timestamp(int(dates.dt.year.quantile(0.25)), 1, 1)
    for path, episodes in files.items():
        day = (pd.to_datetime(episodes["ADMIDATE"]) - start).dt.days
        shift = pd.to_timedelta((day + days) % cycle - day, "D")
        for column in {"ADMIDATE", "DISDATE"} & set(episodes):
            episodes[column] = (pd.to_datetime(episodes[column]) + shift).dt.date
        episodes.to_csv(path, sep="|", index=False)
    with duckdb.connect(_build(moved, directory)) as connection:
        query = """select (select count(*) from learned_links),
            (select count(*) from admission_links),
            (select value from learned_linkage.learned_notes where item = 'learned_status')"""
        [(links, admissions, status)] = connection.sql(query).fetchall()
    print(f"moved {days} days: {links} links among {admissions} admissions; {status}")


def _build(data: Path, directory: Path) -> Path:
    directory.mkdir(exist_ok=True)
    selection = ["+learned_links", "+admission_links", "--exclude-resource-type", "unit_test"]
    time_dbt(data, directory, "build", "--indirect-selection", "empty", "--select", *selection)
    return get_database_path(directory)


def main(source: str, postcodes: str, centres: str, *first_seeds: str) -> None:
    batches = [int(seed) for seed in first_seeds] or [3001]
    print("Real casualties with simulated admissions")
    for lsoa_only, (number, profile) in product([False, True], enumerate(PROFILES)):
        seeds = [first + number * SEEDS + step for first in batches for step in range(SEEDS)]
        runs = []
        name = f"{profile} errors, {'LSOAs only' if lsoa_only else 'postcodes'}"
        for seed in seeds:
            with TemporaryDirectory() as temporary_directory:
                data = plant(
                    source,
                    postcodes,
                    Path(temporary_directory, "planted"),
                    seed=seed,
                    profile=profile,
                    lsoa_centres=centres,
                    lsoa_only=lsoa_only,
                    police_lsoa_year=2021,
                ).directory
                print(f"\n{name}, seed {seed}")
                runs.append(
                    report_accuracy(data, Path(temporary_directory, "built"), not lsoa_only)
                )
                if profile == "typical" and seed == seeds[0]:
                    report_without_true_links(data, Path(temporary_directory, "moved"), 182, 364)
        print(f"\n{name}, all {len(seeds)} seeds")
        report_calibration(pd.concat(runs, ignore_index=True))

    print("\nTwo wholly simulated years, each year's admissions given the other year's dates")
    with TemporaryDirectory() as temporary_directory:
        data = simulate(
            Path(temporary_directory, "years"), years=[2022, 2023], seed=batches[0]
        ).directory
        report_without_true_links(data, Path(temporary_directory, "moved"), 365, 730)


if __name__ == "__main__":
    main(*sys.argv[1:])
