"""Time the simulator, and measure its admissions against the linkage rates that DfT published.

python -m benchmarks.simulator [SCALE]
"""

import resource
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

from road_casualties.simulate import simulate

CODES_PATH = Path(__file__).parents[1] / "seeds" / "codes" / "icd10_transport_codes.csv"
# Each group of traffic admissions, with the percentage that DfT linked.
PUBLISHED_LINKAGE_RATES = {
    "true": 48,
    "road_user = 'pedestrian'": 61,
    "code like 'V4%'": 55,
    "code like 'V2%'": 52,
    "code like 'V1%'": 23,
    "code similar to 'V1[234].'": 64,
    "code like 'V18%'": 4,
    "length_of_stay = 0": 36,
    "length_of_stay >= 28": 65,
    "injury_count = 0": 35,
    "injury_count >= 10": 75,
}


def print_known_shares(directory: Path) -> None:
    with duckdb.connect() as connection:
        connection.execute(
            """
            create table traffic as
            select truth.*, codes.*
            from read_csv(?, types = {'admission_id': 'varchar'}) as truth
            inner join read_csv(?, all_varchar = true) as hes on truth.admission_id = hes.epikey
            inner join read_csv(?) as codes on hes.cause = codes.code
            where truth.kind = 'first' and codes.traffic_status = 'traffic'
            """,
            [
                str(directory / "truth" / "admissions.csv"),
                str(directory / "hes" / "*"),
                str(CODES_PATH),
            ],
        )
        for group, published in PUBLISHED_LINKAGE_RATES.items():
            query = f"select avg(is_known_to_police::integer) from traffic where {group}"
            [(share,)] = connection.sql(query).fetchall()
            print(f"{group:30} known to police {share:4.0%}   linked by DfT {published:3}%")


def main(scale: float) -> None:
    with TemporaryDirectory() as temporary_directory:
        directory, start = Path(temporary_directory) / "inputs", time.perf_counter()
        print(simulate(directory, scale=scale))
        usage = resource.getrusage(resource.RUSAGE_SELF)
        size = sum(path.stat().st_size for path in directory.rglob("*"))
        print(
            f"{time.perf_counter() - start:.0f} s, {usage.ru_utime + usage.ru_stime:.0f} CPU s, "
            f"peak memory {usage.ru_maxrss / 1e6:.1f} GB, files {size / 1e9:.1f} GB"
        )
        print_known_shares(directory)


if __name__ == "__main__":
    main(float(sys.argv[1]) if sys.argv[1:] else 1)
