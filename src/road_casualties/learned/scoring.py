"""Match weights: the log odds of a match, before competing pairs are considered."""

from collections.abc import Iterable
from dataclasses import replace
from math import prod

import numpy as np

from road_casualties.learned.levels import Levels
from road_casualties.learned.pairs import Columns, Pairs
from road_casualties.learned.terms import (
    ALL_TERMS,
    CALIBRATION,
    COMPANION,
    COMPANION_TERMS,
    TERMS,
    Population,
    Term,
)

Weights = dict[str, np.ndarray]

# A joint table of this size stays in a processor's cache.
MAX_TABLE_SIZE = 2**15
# Whole multiples of a power of two add up exactly, in any order.
QUANTISATION_STEP = 2.0**-24

# The adjustments for date, age and sex apply to all of an admission's pairs. At these levels an
# adjustment is added (True) or subtracted (False).
TERM_FREQUENCY_ADJUSTMENTS = {
    "age": [("age_tf_weight", "age_difference", "unknown", False)],
    "sex": [("sex_tf_weight", "sex_agreement", "unknown", False)],
    "home": [
        ("postcode_tf_weight", "home_agreement", "same_postcode", True),
        ("lsoa_tf_weight", "home_agreement", "same_lsoa", True),
    ],
    "fellow_home": [
        ("postcode_tf_weight", "fellow_home", "same_postcode", True),
        ("lsoa_tf_weight", "fellow_home", "same_lsoa", True),
    ],
}


def sum_record_weights(
    weights: Weights, pairs: Pairs, records: Columns, terms: Iterable[Term]
) -> np.ndarray:
    """For each record, the sum of those terms that need nothing but the record."""
    total = np.zeros(len(next(iter(records.values()))), dtype=np.float32)
    for term in terms:
        if records.keys() >= set(term.fields):
            total += weights[term.name].take(pairs.get_record_cells(term, records))
    return total


def compute_match_weights(
    weights: Weights, pairs: Pairs, terms: Iterable[Term] = TERMS
) -> np.ndarray:
    terms = list(terms)
    names = {term.name for term in terms}
    admission_weights = sum_record_weights(weights, pairs, pairs.admissions, terms)
    for name in "date", "age", "sex":
        if name in names:
            admission_weights += pairs.admissions[f"{name}_tf_weight"]
    casualty_weights = sum_record_weights(weights, pairs, pairs.casualties, terms)
    sides = pairs.admissions, pairs.casualties
    pair_terms = [term for term in terms if not any(s.keys() >= set(term.fields) for s in sides)]
    total = admission_weights.take(pairs.admission) + casualty_weights.take(pairs.casualty)
    for term, table in _merge_tables(weights, pairs.levels, pair_terms):
        total += table.take(pairs.get_pair_cells(term))

    for term in terms:
        for adjustment, field, level, is_added in TERM_FREQUENCY_ADJUSTMENTS.get(term.name, ()):
            found = np.flatnonzero(pairs.has_level(field, level))
            bits = pairs.admissions[adjustment].take(pairs.admission[found])
            total[found] += bits if is_added else -bits
    return total


def _merge_tables(
    weights: Weights, levels: Levels, terms: list[Term]
) -> list[tuple[Term, np.ndarray]]:
    """Neighbouring terms added into joint tables, so that a pair needs fewer look-ups."""
    merged: list[tuple[Term, np.ndarray]] = []
    for term in terms:
        table = weights[term.name]
        for index, (other, other_table) in enumerate(merged):
            *given, level = dict.fromkeys(other.fields + term.fields)
            joint = replace(term, level=level, hierarchy=tuple(given))
            if prod(levels.get_shape(joint)) < MAX_TABLE_SIZE:
                merged[index] = (
                    joint,
                    _broadcast_table(other_table, other, joint)
                    + _broadcast_table(table, term, joint),
                )
                break
        else:
            merged.append((term, table))
    return merged


def _broadcast_table(table: np.ndarray, term: Term, joint: Term) -> np.ndarray:
    """A term's table, with an axis for each field of the joint term."""
    table = table.reshape(table.shape + (1,) * (len(joint.fields) - table.ndim))
    return np.moveaxis(table, range(len(term.fields)), [joint.fields.index(f) for f in term.fields])


def apply_calibration(weights: Weights, total: np.ndarray) -> np.ndarray:
    slope, intercept = weights[CALIBRATION.name]
    return (total * slope + intercept).astype(np.float64)


def compute_match_odds(weights: Weights, pairs: Pairs) -> np.ndarray:
    odds = np.exp2(apply_calibration(weights, compute_match_weights(weights, pairs)))
    odds[pairs.has_level("age_difference", "further_apart")] = 0
    return odds


def compute_companion_odds(weights: Weights, same_home_pairs: Pairs) -> np.ndarray:
    """For pairs that share a home, the odds that the patient was the casualty's companion."""
    terms = [COMPANION, *(ALL_TERMS[name] for name in COMPANION_TERMS)]
    return np.exp2(
        apply_calibration(weights, compute_match_weights(weights, same_home_pairs, terms))
    )


def predict_admission(weights: Weights, pairs: Pairs) -> np.ndarray:
    """Return the probability that each casualty was admitted, from the police record alone."""
    terms = [term for term in TERMS if term.population is Population.CASUALTIES]
    odds = np.exp2(sum_record_weights(weights, pairs, pairs.casualties, terms).astype(np.float64))
    odds *= pairs.casualties["admissions_per_casualty"]
    return odds / (1 + odds)
