"""The M step of EM: every term's weights, given the posterior match probabilities."""

from dataclasses import dataclass

import numpy as np
from scipy.special import gammaln, xlogy

from road_casualties.learned.levels import Levels
from road_casualties.learned.pairs import Pairs
from road_casualties.learned.scoring import QUANTISATION_STEP, Weights, predict_admission
from road_casualties.learned.terms import ALL_TERMS, CALIBRATION, COMPANION, TERMS, Population, Term

# Each estimate shrinks towards its parent in the hierarchy by this many records in every cell.
PSEUDOCOUNT = 1.0
PRIOR_STRENGTHS = 2.0 ** np.arange(-1, 11)
MIXING_WEIGHTS = np.linspace(0, 1, 21)
# The precision of a normal prior, centred on zero, for each log odds of admission.
RIDGE = 0.5
STARTING_LINKED_SHARE = 0.3
STARTING_COMPANION_SHARE = 0.01


@dataclass(frozen=True)
class Posterior:
    """The E step's result: each pair's probability of a match, or of an unrecorded companion."""

    pairs: Pairs
    probability: np.ndarray
    same_home_pairs: Pairs
    companion_probability: np.ndarray

    def get_unlinked_probabilities(self) -> np.ndarray:
        """The probability that each admission has no match."""
        linked = np.bincount(self.pairs.admission, self.probability, self.pairs.admission_count)
        return np.maximum(1 - linked, 0)


def count_cells(levels: Levels, term: Term, cells: np.ndarray, by: np.ndarray) -> np.ndarray:
    shape = levels.get_shape(term)
    return np.bincount(cells, by, int(np.prod(shape))).astype(np.float64).reshape(shape)


def shrink_ratio(
    observed: np.ndarray, expected: np.ndarray, strengths: np.ndarray = PRIOR_STRENGTHS
) -> np.ndarray:
    """Return `observed` / `expected`, shrunk towards 1.

    This is empirical Bayes: the counts are Poisson, and the ratios have the gamma distribution
    that makes them most likely.
    """
    is_used = expected > 1e-6
    counts, means, k = observed[is_used], expected[is_used], strengths[:, None]
    fit = gammaln(counts + k) - gammaln(k) + k * np.log(k) - (counts + k) * np.log(means + k)
    strength = strengths[fit.sum(axis=1).argmax()]
    return (observed + strength) / (expected + strength)


def estimate_log_probabilities(levels: Levels, term: Term, counts: np.ndarray) -> np.ndarray:
    """Return log2 of each level's probability, given the term's conditioning fields."""
    is_scored = levels.is_scored(term)
    counts = counts * is_scored
    totals = counts.sum(axis=-1, keepdims=True)
    # The prior, worth a few records, is the seed's for m probabilities and uniform for u.
    start = is_scored * (
        levels.get_starting_frequencies(term.level)
        if term.population is Population.MATCHES
        else 1.0
    )
    overall = counts.reshape(-1, len(start)).sum(axis=0) + start / start.sum() * len(start) / 2
    shares = np.broadcast_to(overall / overall.sum(), counts.shape)
    if term.fields == ("police_road_user", "hospital_road_user"):
        # Rare road users agree about as often as common ones, which shrinkage would understate.
        agreement = (np.trace(counts) + 1) / (counts.sum() + 2)
        shares = agreement * np.eye(len(start)) + (1 - agreement) * shares
    for step in term.hierarchy:
        other_axes = tuple(
            axis for axis, name in enumerate(term.fields[:-1]) if name not in step.split()
        )
        observed = counts.sum(axis=other_axes, keepdims=True)
        expected = (shares * totals).sum(axis=other_axes, keepdims=True)
        # Geometry ties the two distances, so differences by home group are known not to be noise.
        strengths = np.array([PSEUDOCOUNT]) if step == "home_group" else PRIOR_STRENGTHS
        shares = shares * shrink_ratio(observed, expected, strengths)
        shares /= shares.sum(axis=-1, keepdims=True)
    if "home_group" in term.fields:
        shares = _condition_on_homes(levels, term, shares, counts)
    return np.log2(np.where(is_scored, shares, 1))


def _condition_on_homes(
    levels: Levels, term: Term, shares: np.ndarray, counts: np.ndarray
) -> np.ndarray:
    """The shares of each distance to the collision, allowing for how the two homes compare."""
    axis = term.fields.index("home_group")
    if term.population is Population.MATCHES:
        shares = _fit_mixture(shares, counts, axis)
    # Where the homes are alike, the distance would count the same evidence again.
    np.moveaxis(shares, axis, 0)[levels.get_code("home_group", "alike")] = 1
    return shares


def _fit_mixture(shares: np.ndarray, counts: np.ndarray, axis: int) -> np.ndarray:
    """For each group on `axis`, the most likely mixture of `shares` and the group's own shares.

    A pedestrian is hurt near home, but that says nothing of an address that is out of date.
    """
    other_axes = tuple(other for other in range(counts.ndim - 1) if other != axis)
    pseudocounts = shares.mean(axis=other_axes, keepdims=True) * counts.shape[-1] * PSEUDOCOUNT
    own = counts.sum(axis=other_axes, keepdims=True) + pseudocounts
    own /= own.sum(axis=-1, keepdims=True)
    mixtures = np.stack([(1 - weight) * shares + weight * own for weight in MIXING_WEIGHTS])
    fit = xlogy(counts, mixtures).sum(
        axis=(*(other + 1 for other in other_axes), -1), keepdims=True
    )
    return np.take_along_axis(mixtures, fit.argmax(axis=0, keepdims=True), axis=0)[0]


def estimate_u_weights(shifted: Pairs, unlinked: np.ndarray) -> Weights:
    by = (np.rint(unlinked / QUANTISATION_STEP) * QUANTISATION_STEP).take(shifted.admission)
    # The other blocking rules select on location, which would bias its u probabilities.
    by[shifted.compared["blocking_rule"] != 1] = 0
    levels = shifted.levels
    return {
        term.name: -estimate_log_probabilities(
            levels, term, count_cells(levels, term, shifted.get_pair_cells(term), by)
        )
        for term in TERMS
        if term.population is Population.SHIFTED_PAIRS
    }


def initialise_weights(shifted: Pairs) -> Weights:
    """Return generic weights for date, age, sex and location, and zero for the other terms."""
    levels = shifted.levels
    weights = {name: np.zeros(levels.get_shape(term)) for name, term in ALL_TERMS.items()}
    for name in "date", "age", "sex", "home", "distance":
        weights[name] = estimate_log_probabilities(levels, ALL_TERMS[name], weights[name])
    weights["admitted_by_severity"] += np.log2(STARTING_LINKED_SHARE)
    weights[CALIBRATION.name] = np.array([1.0, 0.0])
    weights[COMPANION.name] += np.log2(STARTING_COMPANION_SHARE)
    return round_weights(weights | estimate_u_weights(shifted, np.ones(shifted.admission_count)))


def run_m_step(weights: Weights, posterior: Posterior) -> Weights:
    pairs, levels = posterior.pairs, posterior.pairs.levels
    unlinked = posterior.get_unlinked_probabilities()
    new = dict(weights)
    for term in TERMS:
        if term.population is Population.MATCHES:
            counts = count_cells(levels, term, pairs.get_pair_cells(term), posterior.probability)
            new[term.name] = estimate_log_probabilities(levels, term, counts)
        elif term.population is Population.UNLINKED_ADMISSIONS:
            counts = count_cells(
                levels, term, pairs.get_record_cells(term, pairs.admissions), unlinked
            )
            new[term.name] = -estimate_log_probabilities(levels, term, counts)
        elif term.population is Population.ADMISSIONS:
            cells = pairs.get_record_cells(term, pairs.admissions)
            share = (unlinked.sum() + 1) / (len(unlinked) + 2)
            total = count_cells(levels, term, cells, np.ones_like(unlinked))
            observed = count_cells(levels, term, cells, unlinked)
            new[term.name] = -np.log2((observed + PSEUDOCOUNT) / (total + PSEUDOCOUNT / share))
    new[COMPANION.name] = _estimate_companion_weights(posterior)
    return round_weights(_update_admission_odds(new, posterior))


def _estimate_companion_weights(posterior: Posterior) -> np.ndarray:
    pairs, casualties = posterior.same_home_pairs, posterior.same_home_pairs.casualties
    has_home = casualties["police_home_field"] != pairs.levels.get_code("home_field", "unknown")
    is_counted = casualties["is_outcome_observed"] & casualties["is_in_hospital_area"] & has_home
    exposure = casualties["admissions_per_casualty"] * is_counted
    found = posterior.companion_probability * is_counted[pairs.casualty]
    observed = count_cells(pairs.levels, COMPANION, pairs.get_pair_cells(COMPANION), found)
    possible = count_cells(
        pairs.levels, COMPANION, pairs.get_record_cells(COMPANION, casualties), exposure
    )
    return np.log2((observed + PSEUDOCOUNT) / (possible + PSEUDOCOUNT / STARTING_COMPANION_SHARE))


def _update_admission_odds(weights: Weights, posterior: Posterior) -> Weights:
    """One damped Newton step, term by term, of a logistic regression of admission."""
    pairs, levels = posterior.pairs, posterior.pairs.levels
    is_counted = pairs.casualties["is_outcome_observed"]
    admitted = np.bincount(pairs.casualty, posterior.probability, pairs.casualty_count) * is_counted
    probabilities = predict_admission(weights, pairs) * is_counted
    for term in TERMS:
        if term.population is Population.CASUALTIES:
            cells = pairs.get_record_cells(term, pairs.casualties)
            gradient = count_cells(levels, term, cells, admitted - probabilities)
            gradient -= RIDGE * weights[term.name] * np.log(2)
            hessian = count_cells(levels, term, cells, probabilities * (1 - probabilities)) + RIDGE
            step = np.clip(gradient / hessian, -1.5, 1.5)
            weights[term.name] = weights[term.name] + step / np.log(2)
            scaled = probabilities * np.exp(step).ravel().take(cells)
            probabilities = scaled / (1 - probabilities + scaled)
    return weights


def round_weights(weights: Weights) -> Weights:
    """Round to the three decimals that are saved, so that saved weights give identical links."""
    return {
        name: (np.round(values.astype(np.float64), 3) + 0.0).astype(np.float32)
        for name, values in weights.items()
    }
