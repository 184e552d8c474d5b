"""Training and linking: the learned method against Splink with EM, on simulated national data."""

import time
from pathlib import Path

from benchmarks import splink_em_peer
from benchmarks.learned_accuracy import measure_accuracy, measure_splink_accuracy, open_with_truth
from benchmarks.processes import get_database_path, read_node_seconds, time_dbt

# Splink starts from these two tables of ours.
PREPARATION = ("learned_admissions", "learned_casualties")


def compare(data: Path, directory: Path) -> dict[str, float]:
    """Each side's time from prepared records to links. `directory` holds a build of `data`.

    Ours is the sum of dbt's own times for the learned models, run one at a time. Splink is given
    the published blocks alone, samples its training pairs, and takes our prepared homes for free.
    """
    return _time_learned(data, directory) | _time_splink(data, directory)


def _time_learned(data: Path, directory: Path) -> dict[str, float]:
    time_dbt(data, directory, "run", "--threads", "1", "--select", "learned_days+,+learned_links")
    seconds = read_node_seconds(directory)
    whole = sum(each for name, each in seconds.items() if name.startswith("learned_"))
    return {"ours": whole, "ours_once_prepared": whole - sum(seconds[name] for name in PREPARATION)}


def _time_splink(data: Path, directory: Path) -> dict[str, float]:
    with open_with_truth(get_database_path(directory), data) as connection:
        connection.execute("set preserve_insertion_order = false")
        start = time.perf_counter()
        splink_em_peer.best_pairs(connection, all_rules=False)
        seconds = time.perf_counter() - start
        found = {
            "learned": measure_accuracy(connection, "learned_links"),
            "Splink": measure_splink_accuracy(connection),
        }
    for name, result in found.items():
        if min(result.precision, result.recall) < 0.75:
            raise AssertionError(f"A time means nothing with links this poor. {name}: {result}")
    return {"peer": seconds}
