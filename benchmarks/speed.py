"""Time this project against each reference implementation, on simulated national data.

    python -m benchmarks.speed [INPUT_DIRECTORY] [--repeats 3]

Each comparison first checks that the answers agree. The two sides run in turn, and each row is the
ratio of their medians. The ratios go to target/benchmarks.json.
"""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks import end_to_end, learned_speed, linkage_speed
from benchmarks.commands import time_commands, time_partial_builds
from benchmarks.fit_vs_glum import compare_fits
from benchmarks.processes import ROOT, ResourceUsage, get_database_path
from benchmarks.whole_builds import extract_release, time_whole_build
from road_casualties.files import write_atomically
from road_casualties.simulate import simulate

SEED = 9023
FIVE_YEARS = ROOT.parent / "shared/data/stats19/gb-2021-2025"
MEMORY_CAP = 4 * 2**30


class Results:
    """Prints each row as it is measured, and saves the ratios so far."""

    def __init__(self) -> None:
        self.values: dict[str, float] = {}

    def add_value(self, key: str, value: float, detail: str = "") -> None:
        self.values[key] = round(value, 2)
        print(f"{key:36}{value:6.2f}  {detail}", flush=True)
        with write_atomically(ROOT / "target" / "benchmarks.json") as path:
            path.write_text(json.dumps(self.values, indent=2) + "\n")

    def add_ratio(self, key: str, runs: Sequence[tuple[float, float]], unit: str = "s") -> None:
        """Each of `runs` holds our figure and the peer's."""
        ours, peer = map(median, zip(*runs, strict=True))
        each = ", ".join(f"{peer / ours:.1f}" for ours, peer in runs)
        self.add_value(key, peer / ours, f"{ours:.2f} against {peer:.2f} {unit} (runs: {each})")

    def add_usage(
        self, task: str, peer: str, runs: Sequence[tuple[ResourceUsage, ResourceUsage]]
    ) -> None:
        self.add_ratio(f"{task}_vs_{peer}", [(a.seconds, b.seconds) for a, b in runs])
        memory = [(a.peak_gigabytes, b.peak_gigabytes) for a, b in runs]
        self.add_ratio(f"{task}_memory_vs_{peer}", memory, "GB")


def compare_whole_builds(results: Results, national: Path, directory: Path, repeats: int) -> None:
    """Leave each input's build in the subdirectory of `directory` that has its name."""
    release = extract_release(directory / "release")
    inputs = {"demo": ROOT / "data/demo", "five_years": FIVE_YEARS, "national": national}
    for name, data in inputs.items():
        if not data.is_dir():
            print(f"{name}: skipped, since {data} is absent")
            continue
        runs = [
            (
                time_whole_build(data, directory / name, memory_cap=MEMORY_CAP),
                time_whole_build(data, directory / "earlier", release),
            )
            for _ in range(repeats)
        ]
        results.add_usage(f"{name}_build", "release", runs)
        time_commands(data, directory / name, repeats)
    results.add_value("national_build_gigabytes", max(ours.peak_gigabytes for ours, _ in runs))
    one_year = simulate(directory / "one_year_input", years=[2025], seed=SEED).directory
    growth = [
        (time_whole_build(one_year, directory / "one_year").seconds, ten_years.seconds)
        for ten_years, _ in runs
    ]
    results.add_ratio("ten_years_vs_one_year", growth)


def compare_methods(results: Results, national: Path, directory: Path, repeats: int) -> None:
    """`directory` holds a whole build of `national`."""
    database, target = get_database_path(directory), directory / "target"
    pairs = [linkage_speed.compare(database, target) for _ in range(repeats)]
    results.add_usage("linkage", "splink", pairs)
    pairs = [linkage_speed.compare(database, target, shortcuts=True) for _ in range(repeats)]
    seconds = [(ours.seconds, splink.seconds) for ours, splink in pairs]
    results.add_ratio("linkage_vs_splink_with_shortcuts", seconds)

    # statsmodels takes over a minute, so it runs once.
    fits = [compare_fits(database, include_statsmodels=index == 0) for index in range(repeats)]
    for peer in "glum", "statsmodels":
        results.add_ratio(f"fit_vs_{peer}", [(f["ours"], f[peer]) for f in fits if peer in f])

    runs = [learned_speed.compare(national, directory) for _ in range(repeats)]
    for suffix, key in {"": "ours", "_from_same_tables": "ours_once_prepared"}.items():
        results.add_ratio(f"learned_vs_splink{suffix}", [(run[key], run["peer"]) for run in runs])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("input_directory", type=Path, nargs="?")
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    results, repeats = Results(), options.repeats
    with TemporaryDirectory() as temporary_directory:
        directory = Path(temporary_directory)
        national = options.input_directory or simulate(directory / "data", seed=SEED).directory
        national = national.resolve()
        compare_whole_builds(results, national, directory, repeats)
        compare_methods(results, national, directory / "national", repeats)
        runs = [
            end_to_end.compare_with_script(national, directory / "records") for _ in range(repeats)
        ]
        results.add_usage("end_to_end", "script", runs)
        time_partial_builds(national, directory / "national", MEMORY_CAP)


if __name__ == "__main__":
    main()
