"""Match probabilities, given that a casualty has at most one admission and the reverse.

A pair's odds are relative to both its records staying unlinked. Pairs come sorted by admission.
"""

import numpy as np

ITERATIONS = 20


def compute_match_probabilities(
    admission: np.ndarray,
    casualty: np.ndarray,
    odds: np.ndarray,
    unlinked_odds: np.ndarray,
    iterations: int = ITERATIONS,
) -> np.ndarray:
    """Return marginal match probabilities by belief propagation on the bipartite pair graph.

    `unlinked_odds` is each admission's odds of matching none of these pairs. The result is exact
    where the graph has no cycle.
    """
    # Casualties with one candidate pair send no message.
    contested = np.flatnonzero(np.bincount(casualty).take(casualty) > 1)
    size = len(unlinked_odds)
    fixed_odds = odds.copy()
    fixed_odds[contested] = 0
    fixed_odds = unlinked_odds + np.bincount(admission, fixed_odds, size)

    admission_index, casualty_index, pair_odds = (
        admission[contested],
        casualty[contested],
        odds[contested],
    )
    admission_index, casualty_index = (
        admission_index.astype(np.intp),
        casualty_index.astype(np.intp),
    )
    baseline = fixed_odds.take(admission_index)
    available = pair_odds
    for _ in range(iterations):
        messages = pair_odds / (baseline + _sum_others(admission_index, available))
        available = pair_odds / (1 + _sum_others(casualty_index, messages))

    final = odds.copy()
    final[contested] = available
    return final / (unlinked_odds + np.bincount(admission, final, size)).take(admission)


def _sum_others(group: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Return, for each value, the sum of the other values in its group."""
    return np.maximum(np.bincount(group, values).take(group) - values, 0)


def is_group_minimum(group: np.ndarray, rank: np.ndarray) -> np.ndarray:
    """Whether each entry has the lowest rank in its group."""
    lowest = np.full(group.max(initial=0) + 1, rank.max(initial=0))
    np.minimum.at(lowest, group, rank)
    return rank == lowest.take(group)


def assign_links(
    admission: np.ndarray, casualty: np.ndarray, probability: np.ndarray
) -> np.ndarray:
    """Return the indices of a greedy one-to-one assignment. The earlier pair wins a tie."""
    remaining = np.argsort(-probability, kind="stable")
    is_admission_used = np.zeros(admission.max(initial=0) + 1, dtype=bool)
    is_casualty_used = np.zeros(casualty.max(initial=0) + 1, dtype=bool)
    is_chosen = np.zeros(len(admission), dtype=bool)
    while len(remaining):
        rank = np.arange(len(remaining))
        taken = remaining[
            is_group_minimum(admission[remaining], rank)
            & is_group_minimum(casualty[remaining], rank)
        ]
        is_chosen[taken] = True
        is_admission_used[admission[taken]] = is_casualty_used[casualty[taken]] = True
        remaining = remaining[
            ~(is_admission_used[admission[remaining]] | is_casualty_used[casualty[remaining]])
        ]
    return np.flatnonzero(is_chosen)


def compute_swap_bounds(
    admission: np.ndarray, casualty: np.ndarray, odds: np.ndarray, links: np.ndarray
) -> np.ndarray:
    """Return an upper bound on each link's probability, since two links could swap casualties.

    Belief propagation is overconfident in such a four-cycle, which twins in one car produce.
    """
    link_of_admission = np.full(admission.max(initial=0) + 1, -1)
    link_of_casualty = np.full(casualty.max(initial=0) + 1, -1)
    link_of_admission[admission[links]] = link_of_casualty[casualty[links]] = np.arange(len(links))
    own_link, other_link = link_of_admission[admission], link_of_casualty[casualty]
    crossing = np.flatnonzero((own_link >= 0) & (other_link >= 0) & (own_link != other_link))
    own_link, other_link = own_link[crossing], other_link[crossing]
    _, forward, reverse = np.intersect1d(
        own_link << 32 | other_link,
        other_link << 32 | own_link,
        assume_unique=True,
        return_indices=True,
    )
    relative = odds[crossing] / odds[links][own_link]
    return 1 / (
        1 + np.bincount(own_link[forward], relative[forward] * relative[reverse], len(links))
    )
