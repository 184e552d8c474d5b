"""Calibration against a negative control: the same admissions on shifted dates.

At odds of 4 to 1, four matches are expected for each shifted pair whose records are both unmatched.
The comparisons are not conditionally independent, so uncalibrated odds are too high.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from road_casualties.learned.maximisation import Posterior, round_weights
from road_casualties.learned.pairs import Pairs
from road_casualties.learned.scoring import Weights, compute_match_odds, predict_admission
from road_casualties.learned.terms import CALIBRATION
from road_casualties.learned.training import NEGLIGIBLE_ODDS, run_e_step

# The range of odds in which the calibration line is fitted, where links are accepted or rejected.
FITTED_ODDS = (0.25, 1000)
NEWTON_STEPS = 10
# The precisions of normal priors that hold the slope near 1 and the intercept near 0 in small data.
PRIOR_PRECISIONS = np.array([400.0, 25.0])


@dataclass(frozen=True)
class NegativeControl:
    """The links that a set of weights gives the sample, on real and on shifted dates."""

    links: int
    expected_false_links: float
    shifted_links: int
    estimated_false_links: float


def _is_always_kept(pairs: Pairs) -> np.ndarray:
    """Pairs of the first blocking rule that pass its distance filter on any dates."""
    is_near = pairs.compared["distance"] <= pairs.levels.get_code("distance", "within_50_miles")
    return (pairs.compared["blocking_rule"] == 1) & (
        is_near | pairs.has_level("distance", "unknown")
    )


class CalibrationSample:
    """The real and shifted pairs whose odds are not negligible under `weights`."""

    def __init__(self, weights: Weights, pairs: Pairs, shifted: Pairs) -> None:
        self.real, self.shifted = (
            each.select_rows(
                each.get_sorted_rows(compute_match_odds(weights, each) > NEGLIGIBLE_ODDS)
            )
            for each in (pairs, shifted)
        )
        self.same_home_pairs, self.shifted_same_home_pairs = (
            pairs.select_same_home(),
            shifted.select_same_home(),
        )
        # On shifted dates the casualty's true admission is absent, so it does not compete.
        self.unmatched_probability = 1 - predict_admission(weights, shifted).take(
            self.shifted.casualty
        )
        # Near the ends of the files some shifted dates have no casualties.
        posterior = self._run_e_step(weights)
        real, shifted = (_is_always_kept(each).sum() for each in (pairs, shifted))
        matches = posterior.probability[_is_always_kept(self.real)].sum()
        self.scale = (real - matches + 100) / (shifted + 100)

    def _run_e_step(self, weights: Weights) -> Posterior:
        return run_e_step(
            weights, self.real, compute_match_odds(weights, self.real), self.same_home_pairs
        )

    def calibrate(self, weights: Weights) -> Weights:
        """Fit a logistic regression of matches against shifted pairs on their raw log odds."""
        odds = np.concatenate(
            [compute_match_odds(weights, each) for each in (self.real, self.shifted)]
        )
        rows = np.flatnonzero((odds >= FITTED_ODDS[0]) & (odds <= FITTED_ODDS[1]))
        is_real = rows < len(self.real)
        design = np.stack([np.log(odds[rows]), np.ones(len(rows))])
        line = start = np.array([1.0, 0.0])
        for _ in range(NEWTON_STEPS):
            posterior = self._run_e_step(weights)
            non_matches = (
                posterior.get_unlinked_probabilities().take(self.shifted.admission)
                * self.unmatched_probability
                * self.scale
            )
            counts = np.concatenate([posterior.probability, non_matches])[rows]
            fitted = expit(line[0] * design[0] + line[1])
            gradient = (design * counts * (is_real - fitted)).sum(axis=1) - PRIOR_PRECISIONS * (
                line - start
            )
            hessian = (design[:, None] * design * counts * fitted * (1 - fitted)).sum(axis=2)
            line = line + np.linalg.solve(hessian + np.diag(PRIOR_PRECISIONS), gradient)
            weights = weights | round_weights({CALIBRATION.name: line / [1, np.log(2)]})
        return weights

    def run_negative_control(self, weights: Weights) -> NegativeControl:
        real = self._run_e_step(weights)
        odds = compute_match_odds(weights, self.shifted) * self.unmatched_probability
        shifted = run_e_step(weights, self.shifted, odds, self.shifted_same_home_pairs)
        links = real.probability[real.probability > 0.5]
        shifted_links = self.shifted.admission[shifted.probability > 0.5]
        return NegativeControl(
            len(links),
            (1 - links).sum(),
            len(shifted_links),
            real.get_unlinked_probabilities()[shifted_links].sum(),
        )
