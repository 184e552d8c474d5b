"""The published linkage and its quality tables against the truth, on planted admissions.

Run with `python -m benchmarks.linkage_accuracy STATS19_DIRECTORY POSTCODES`. With `--national` in
their place, it reports on wholly simulated national data. The admissions are always simulated.
"""

import argparse
import tempfile
from collections.abc import Iterator
from pathlib import Path

import duckdb
import pandas as pd

from benchmarks.processes import get_database_path, time_dbt
from road_casualties.simulate import PROFILES, plant, simulate

SEEDS = [1001, 1002]
TABLES = ["admission_links", "linkage_false_links", "linkage_balance", "linkage_band_counts"]

LABEL_LINKS = """
    create temporary table labelled as
    select links.*, truth.admission_id is not null as has_partner,
        has_partner and (links.collision_index, links.vehicle_reference, links.casualty_reference)
            is not distinct from
            (truth.collision_index, truth.vehicle_reference, truth.casualty_reference) as is_correct
    from admission_links as links
    left join read_csv($truth, types = {admission_id: 'varchar', collision_index: 'varchar'})
        as truth using (admission_id)
"""
OVERALL = """
    with links as (
        select count(confidence_band) as accepted,
            count(*) filter (is_correct) / accepted as precision,
            count(*) filter (is_correct) / count(*) filter (has_partner) as recall,
            avg(is_correct::integer) filter (is_linked) as linked_precision,
            avg((is_correct and is_linked)::integer) filter (has_partner) as linked_recall,
            accepted - count(*) filter (is_correct) as false_links
        from labelled
    )
    select links.*, estimated_false_links as estimate, lower, upper,
        estimate / false_links - 1 as estimate_error,
        linked_mean - overall_mean as stay_bias,
        weighted_linked_mean - overall_mean as weighted_stay_bias
    from links, linkage_false_links as estimates, linkage_balance as balance
    where estimates.dimension = 'all' and balance.dimension = 'length_of_stay_days'
"""
BANDS = """
    select confidence_band, share as traffic_share, dft_share, count(*) as links,
        avg(is_correct::integer) as precision, count(*) filter (not is_correct) as false_links,
        estimated_false_links as estimate, lower, upper
    from labelled
    inner join linkage_band_counts using (confidence_band)
    inner join linkage_false_links on dimension = 'confidence_band' and category = confidence_band
    where period = 'all'
    group by confidence_band, band_order, share, dft_share, estimated_false_links, lower, upper
    order by band_order
"""


def measure_published_linkage(database: Path, data: Path) -> tuple[pd.DataFrame, pd.DataFrame]:
    """One row of overall results, and a row per band, for a build of a simulated directory."""
    with duckdb.connect(database, read_only=True) as connection:
        connection.execute(LABEL_LINKS, {"truth": str(data / "truth" / "links.csv")})
        return connection.sql(OVERALL).df(), connection.sql(BANDS).df()


def _write_inputs(arguments: argparse.Namespace, temporary_directory: Path) -> Iterator[Path]:
    for seed in arguments.seeds:
        if arguments.national:
            yield simulate(temporary_directory / f"national-{seed}", seed=seed).directory
            continue
        for profile in PROFILES:
            directory = temporary_directory / f"{profile}-{seed}"
            stats19, postcodes = arguments.sources
            yield plant(stats19, postcodes, directory, seed=seed, profile=profile).directory


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", nargs="*", type=Path)
    parser.add_argument("--national", action="store_true")
    parser.add_argument("--seeds", nargs="+", type=int, default=SEEDS)
    arguments = parser.parse_args()
    if len(arguments.sources) != (0 if arguments.national else 2):
        parser.error("give a STATS19 directory and a postcode file, or --national")
    selection = ["--select", *(f"+{table}" for table in TABLES), "--indirect-selection", "empty"]
    with tempfile.TemporaryDirectory() as temporary_directory:
        for data in _write_inputs(arguments, Path(temporary_directory)):
            time_dbt(data, Path(temporary_directory), "build", *selection)
            database = get_database_path(Path(temporary_directory))
            print(f"\n{data.name} (simulated admissions)")
            for table in measure_published_linkage(database, data):
                print(table.round(4).to_string(index=False), flush=True)


if __name__ == "__main__":
    main()
