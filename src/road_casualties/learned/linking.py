"""The model `learned_matches`: score every pair, in batches of days, and assign the links."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from road_casualties.learned import matching, weights_file
from road_casualties.learned.levels import Levels
from road_casualties.learned.pairs import (
    COMPARISONS,
    PAIR_COLUMNS,
    Columns,
    Pairs,
    fetch_admissions,
    fetch_casualties,
    fetch_columns,
    take,
    to_columns,
)
from road_casualties.learned.scoring import (
    QUANTISATION_STEP,
    Weights,
    apply_calibration,
    compute_companion_odds,
    compute_match_odds,
    compute_match_weights,
    predict_admission,
)
from road_casualties.learned.terms import CALIBRATION, COMPARISON_GROUPS, TERMS

# Each worker holds one batch, which takes about 150 MB.
PAIRS_PER_BATCH = 4_500_000
MAX_WORKERS = 8
# Pairs with lower odds are dropped, and their odds added to the admission's normalising constant.
MIN_ODDS = 0.02
# Unassigned pairs below this probability are sampled in proportion to it, and each then counts as
# this much of a match. Sums over the sample are unbiased, and the pairs need not all be stored.
SAMPLING_PROBABILITY = 0.1
KEYS_AND_ODDS = ("admission", "casualty", "odds")

SCHEMA = pa.schema(
    [(name, pa.int32()) for name in ("admission_row", "casualty_row", "runner_up_row")]
    + [("expected_matches", pa.float64()), ("match_probability", pa.float64())]
    + [(name, pa.uint8()) for name in COMPARISONS]
    + [(f"{group}_weight", pa.float32()) for group in (*COMPARISON_GROUPS, CALIBRATION.group)]
)


def link_records(
    connection: DuckDBPyConnection,
    seed: DuckDBPyRelation,
    fitted: DuckDBPyRelation,
    days: DuckDBPyRelation,
    admissions: DuckDBPyRelation,
    casualties: DuckDBPyRelation,
    candidates: DuckDBPyRelation,
    pairs_per_batch: int = PAIRS_PER_BATCH,
) -> pa.Table:
    table = fitted.filter("weight is not null").df()
    if table.empty:
        return SCHEMA.empty_table()
    levels = Levels(seed.df())
    weights = weights_file.from_table(levels, table)
    records = fetch_admissions(admissions), fetch_casualties(casualties, levels)
    unlinked_odds = np.ones(len(records[0]["admission_row"]))

    def score_batch(query: str) -> tuple[Columns, Columns]:
        with connection.cursor() as cursor:
            found = to_columns(cursor.sql(query))
        return _filter_pairs(weights, Pairs.from_columns(levels, records, found), unlinked_odds)

    queries = _create_batch_queries(levels, days, candidates, pairs_per_batch)
    [(threads,)] = connection.sql("select current_setting('threads')").fetchall()
    with ThreadPoolExecutor(min(threads, MAX_WORKERS)) as workers:
        strong, weak = map(_concatenate, zip(*workers.map(score_batch, queries), strict=True))
    admission, casualty, odds = (strong.pop(name) for name in KEYS_AND_ODDS)
    pairs = Pairs(levels, *records, admission, casualty, strong)
    probability = matching.compute_match_probabilities(admission, casualty, odds, unlinked_odds)

    # An admission's weak pairs share, by their odds, the probability that its strong pairs leave.
    remainder = 1 - np.bincount(admission, probability, len(unlinked_odds))
    weak_probability = weak["odds"] * (remainder / unlinked_odds).take(weak["admission"])
    links, unassigned_probability = _assign_links(weights, pairs, odds, probability)
    unassigned = strong | {"admission": admission, "casualty": casualty}
    tables = [
        SCHEMA.empty_table(),
        links,
        _sample_pairs(unassigned, unassigned_probability),
        _sample_pairs(weak, weak_probability),
    ]
    return pa.concat_tables(tables, promote_options="default")


def _concatenate(batches: Sequence[Columns]) -> Columns:
    return {name: np.concatenate([each.pop(name) for each in batches]) for name in list(batches[0])}


def _create_batch_queries(
    levels: Levels, days: DuckDBPyRelation, candidates: DuckDBPyRelation, size: int
) -> list[str]:
    """A query for the pairs of each run of admission days. No two share an admission."""
    calendar = fetch_columns(
        days.filter("admissions > 0").order("day_number"), "day_number, estimated_pairs"
    )
    cumulative = np.cumsum(calendar["estimated_pairs"])
    batch = cumulative * (cumulative[-1] // size + 1) // (cumulative[-1] + 1)
    delays = [int(level) for level in levels.get_names("days_to_admission")]
    return [
        f"select {PAIR_COLUMNS} from ({candidates.sql_query()}) "
        f"where admission_day between {dates[0]} and {dates[-1]} "
        f"and collision_day between {dates[0] - max(delays)} and {dates[-1] - min(delays)}"
        for dates in np.split(calendar["day_number"], np.flatnonzero(np.diff(batch)) + 1)
    ]


def _filter_pairs(
    weights: Weights, pairs: Pairs, unlinked_odds: np.ndarray
) -> tuple[Columns, Columns]:
    """Return the pairs with at least MIN_ODDS, and a sample of the others, both sorted.

    The odds of all the others are added to `unlinked_odds`.
    """
    admission_rows = pairs.admissions["admission_row"]
    admission = admission_rows.take(pairs.admission)
    casualty = pairs.casualties["casualty_row"].take(pairs.casualty)
    odds = compute_match_odds(weights, pairs)

    def select_pairs(rows: np.ndarray) -> Columns:
        keys_and_odds = dict(zip(KEYS_AND_ODDS, (admission, casualty, odds), strict=True))
        return take(pairs.compared | keys_and_odds, rows)

    strong_rows = pairs.get_sorted_rows(odds >= MIN_ODDS)
    strong = select_pairs(strong_rows)
    odds[strong_rows] = 0
    odds *= (1 - predict_admission(weights, pairs)).take(pairs.casualty)
    # A probability is below its odds, so this holds every pair that the final sample can hold.
    sampled = select_pairs(pairs.get_sorted_rows(_is_sampled(admission, casualty, odds)))
    odds /= QUANTISATION_STEP
    weak = np.bincount(pairs.admission, np.rint(odds, out=odds), pairs.admission_count)
    weak *= QUANTISATION_STEP
    same_home_pairs = pairs.select_same_home()
    companion = compute_companion_odds(weights, same_home_pairs)
    weak += np.bincount(same_home_pairs.admission, companion, pairs.admission_count)
    unlinked_odds[admission_rows] += weak
    return strong, sampled


def _is_sampled(admission: np.ndarray, casualty: np.ndarray, probability: np.ndarray) -> np.ndarray:
    """Sample pairs in proportion to `probability`, by a multiplicative hash of their keys."""
    draw = admission.astype(np.uint32) * np.uint32(2654435761)
    draw += casualty.astype(np.uint32) * np.uint32(2246822519)
    return draw < probability * (2**32 / SAMPLING_PROBABILITY)


def _sample_pairs(pairs: Columns, probability: np.ndarray) -> pa.Table:
    rows = np.flatnonzero(_is_sampled(pairs["admission"], pairs["casualty"], probability))
    return pa.table(
        {
            "admission_row": pairs["admission"][rows],
            "casualty_row": pairs["casualty"][rows],
            "expected_matches": np.maximum(probability[rows], SAMPLING_PROBABILITY).round(6),
            **{name: pairs[name][rows] for name in COMPARISONS},
        }
    )


def _assign_links(
    weights: Weights, pairs: Pairs, odds: np.ndarray, probability: np.ndarray
) -> tuple[pa.Table, np.ndarray]:
    """Return the assigned links, and each pair's probability with theirs set to zero."""
    admission, casualty = pairs.admission, pairs.casualty
    possible = np.flatnonzero(probability >= MIN_ODDS)
    chosen = possible[
        matching.assign_links(admission[possible], casualty[possible], probability[possible])
    ]
    bounds = matching.compute_swap_bounds(admission, casualty, odds, chosen)
    link_probability = np.minimum(probability[chosen], bounds)
    links = pairs.select_rows(chosen)

    others = np.delete(np.arange(len(pairs)), chosen)
    best = others[matching.is_group_minimum(admission[others], -probability[others])][::-1]
    runner_up = np.zeros(pairs.admission_count, dtype=np.int32)
    runner_up[admission[best]] = casualty[best]

    # The probability that a swap bound takes from a link belongs to its runner-up.
    excess = np.bincount(
        links.admission, probability[chosen] - link_probability, pairs.admission_count
    )
    unassigned_probability = probability.copy()
    unassigned_probability[chosen] = 0
    best = best[runner_up[admission[best]] == casualty[best]]
    unassigned_probability[best] += excess[admission[best]]

    columns = {
        "admission_row": links.admission,
        "casualty_row": links.casualty,
        "runner_up_row": pa.array(runner_up[links.admission], mask=runner_up[links.admission] == 0),
        "expected_matches": link_probability.round(6),
        "match_probability": link_probability.round(6),
        **{name: links.compared[name] for name in COMPARISONS},
    }
    links = links.compact()
    for group in COMPARISON_GROUPS:
        terms = [term for term in TERMS if term.group == group]
        columns[f"{group}_weight"] = compute_match_weights(weights, links, terms)
    total = compute_match_weights(weights, links)
    columns["calibration_weight"] = (apply_calibration(weights, total) - total).astype(np.float32)
    return pa.table(columns, SCHEMA), unassigned_probability
