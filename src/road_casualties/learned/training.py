"""Expectation-maximisation on the sampled days."""

import numpy as np

from road_casualties.learned import maximisation
from road_casualties.learned.matching import compute_match_probabilities
from road_casualties.learned.maximisation import Posterior
from road_casualties.learned.pairs import Pairs
from road_casualties.learned.scoring import Weights, compute_companion_odds, compute_match_odds

# Between rescorings of every pair, EM uses the pairs with odds above NEGLIGIBLE_ODDS.
STEPS_PER_ROUND = 5
MAX_ROUNDS = 12
NEGLIGIBLE_ODDS = 2e-4
# EM has converged when a round moves the admissions' probabilities by this much on average.
CONVERGENCE_TOLERANCE = 0.002
# A reference link is strong evidence, but it too can be wrong.
REFERENCE_ODDS = 1000.0


def compute_reference_factors(pairs: Pairs, labels: dict[str, np.ndarray]) -> np.ndarray:
    """Return the factor by which `labels` multiply each pair's odds. Casualty row 0 means none."""
    factors = np.ones(len(pairs))
    if not len(labels["is_match"]):
        return factors
    admission = pairs.admissions["admission_row"][pairs.admission].astype(np.int64)
    keys = admission << 32 | pairs.casualties["casualty_row"][pairs.casualty]
    labelled = labels["admission_row"].astype(np.int64) << 32 | labels["casualty_row"]
    factors[np.isin(keys, labelled[labels["is_match"]])] *= REFERENCE_ODDS
    factors[np.isin(keys, labelled[~labels["is_match"]])] /= REFERENCE_ODDS
    factors[np.isin(admission << 32, labelled)] /= REFERENCE_ODDS
    return factors


def run_e_step(
    weights: Weights, pairs: Pairs, odds: np.ndarray, same_home_pairs: Pairs
) -> Posterior:
    companion = compute_companion_odds(weights, same_home_pairs)
    unlinked_odds = 1 + np.bincount(same_home_pairs.admission, companion, pairs.admission_count)
    probability = compute_match_probabilities(
        pairs.admission, pairs.casualty, odds, unlinked_odds, 4
    )
    posterior = Posterior(pairs, probability, same_home_pairs, companion)
    companion *= (posterior.get_unlinked_probabilities() / unlinked_odds).take(
        same_home_pairs.admission
    )
    return posterior


def run_em(pairs: Pairs, shifted: Pairs, factors: np.ndarray) -> tuple[Weights, int | None]:
    """Return the weights and the number of EM steps, or None if EM did not converge."""
    weights = maximisation.initialise_weights(shifted)
    same_home_pairs = pairs.select_same_home()
    previous = np.zeros(pairs.admission_count)
    for round_number in range(1, MAX_ROUNDS + 1):
        kept = pairs.get_sorted_rows(compute_match_odds(weights, pairs) * factors > NEGLIGIBLE_ODDS)
        candidates = pairs.select_rows(kept)
        for _ in range(STEPS_PER_ROUND):
            odds = compute_match_odds(weights, candidates) * factors[kept]
            posterior = run_e_step(weights, candidates, odds, same_home_pairs)
            weights = maximisation.run_m_step(weights, posterior)
        unlinked = posterior.get_unlinked_probabilities()
        weights |= maximisation.round_weights(maximisation.estimate_u_weights(shifted, unlinked))
        if np.abs(unlinked - previous).mean() < CONVERGENCE_TOLERANCE:
            return weights, round_number * STEPS_PER_ROUND
        previous = unlinked
    return weights, None
