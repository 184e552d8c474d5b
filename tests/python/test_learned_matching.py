"""One-to-one probabilities, against listing every possible matching."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from harness import ROOT
from hypothesis import given
from hypothesis import strategies as st

from road_casualties.learned.levels import Levels
from road_casualties.learned.matching import (
    assign_links,
    compute_match_probabilities,
    compute_swap_bounds,
)
from road_casualties.learned.maximisation import estimate_log_probabilities, shrink_ratio
from road_casualties.learned.terms import ALL_TERMS


def enumerate_probabilities(admission, casualty, odds):
    total, each = 0, np.zeros(len(odds))
    for size in range(len(odds) + 1):
        for chosen in map(list, combinations(range(len(odds)), size)):
            if len(set(admission[chosen])) == len(set(casualty[chosen])) == size:
                total += odds[chosen].prod()
                each[chosen] += odds[chosen].prod()
    return each / total


@st.composite
def trees(draw):
    """Each new pair joins one new record to a record that exists, so the graph has no cycle."""
    pairs, counts = [(0, 0)], [1, 1]
    for side in draw(st.lists(st.integers(0, 1), max_size=7)):
        old = draw(st.integers(0, counts[1 - side] - 1))
        pairs.append((old, counts[1]) if side else (counts[0], old))
        counts[side] += 1
    bits = draw(st.lists(st.floats(-5, 20), min_size=len(pairs), max_size=len(pairs)))
    return *np.array(sorted(pairs)).T, np.exp2(bits)


@given(trees())
def test_probabilities_are_exact_where_the_pairs_form_no_cycle(tree):
    admission, casualty, odds = tree
    found = compute_match_probabilities(admission, casualty, odds, np.ones(admission.max() + 1))
    assert found == pytest.approx(enumerate_probabilities(admission, casualty, odds), abs=1e-6)


def test_two_admissions_share_the_probability_of_one_casualty():
    found = compute_match_probabilities(
        np.array([0, 1]), np.array([0, 0]), np.array([6.0, 3]), np.ones(2)
    )
    assert found == pytest.approx([0.6, 0.3])


def test_odds_of_matching_nobody_lower_a_probability():
    one = np.array([0])
    assert compute_match_probabilities(one, one, np.array([6.0]), np.array([4.0])) == pytest.approx(
        [0.6]
    )


def test_twins_who_might_be_swapped_are_not_certain():
    admission, casualty = np.array([0, 0, 1, 1]), np.array([0, 1, 0, 1])
    odds = np.array([2e6, 1e6, 1e6, 2e6])
    probabilities = compute_match_probabilities(admission, casualty, odds, np.ones(2))
    links = assign_links(admission, casualty, probabilities)
    assert list(links) == [0, 3]
    assert probabilities[links].min() > 0.99
    exact = enumerate_probabilities(admission, casualty, odds)[links]
    assert compute_swap_bounds(admission, casualty, odds, links) == pytest.approx(exact, abs=1e-4)


@given(
    st.dictionaries(st.tuples(st.integers(0, 4), st.integers(0, 4)), st.integers(1, 4), min_size=1)
)
def test_links_are_those_of_taking_the_most_probable_pair_first(scores):
    pairs = sorted(scores)
    taken = []
    for pair in sorted(pairs, key=lambda pair: -scores[pair]):
        if all(pair[0] != other[0] and pair[1] != other[1] for other in taken):
            taken.append(pair)
    links = assign_links(*np.array(pairs).T, np.array([scores[pair] / 5 for pair in pairs]))
    assert [pairs[link] for link in links] == sorted(taken)


def test_noise_is_smoothed_away_and_real_differences_are_kept():
    random, expected = np.random.default_rng(1), np.full(400, 20.0)
    assert shrink_ratio(random.poisson(expected), expected).std() < 0.03
    ratios = np.tile([0.2, 3], 200)
    found = shrink_ratio(random.poisson(expected * ratios), expected)
    assert [found[::2].mean(), found[1::2].mean()] == pytest.approx([0.2, 3], abs=0.12)


@pytest.fixture(scope="module")
def levels():
    return Levels(pd.read_csv(next(ROOT.glob("seeds/*/learned_levels.csv"))))


def test_a_few_pairs_with_homes_apart_keep_their_own_distances(levels):
    term = ALL_TERMS["distance"]
    apart, far = (
        levels.get_code("home_group", "apart"),
        levels.get_code("distance", "within_20_miles"),
    )
    counts = np.zeros(levels.get_shape(term))
    counts[0, 0, :, :10] = 1000
    counts[0, 0, apart, :10] = 4
    counts[0, 0, apart, far] = 14
    # Five of the 50 are expected at each distance, and each cell has a pseudocount of one.
    shrunk = (14 + 1) / (50 + 10)
    # That estimate is then worth 13 records, one for each distance, beside the group's own 50.
    share = 2 ** estimate_log_probabilities(levels, term, counts)[0, 0, apart, far]
    assert share == pytest.approx((14 + 13 * shrunk) / (50 + 13), abs=0.002)


def test_an_old_address_is_as_far_from_a_pedestrian_as_from_a_driver(levels):
    term = ALL_TERMS["distance"]
    road_users = [levels.get_code("road_user", name) for name in ("pedestrian", "car")]
    alike, apart = (levels.get_code("home_group", name) for name in ("alike", "apart"))
    near, far = (levels.get_code("distance", name) for name in ("within_1_mile", "within_30_miles"))
    counts = np.zeros(levels.get_shape(term))
    counts[road_users, 0, alike, [near, far]] = 5000
    counts[road_users, 0, apart, near] = counts[road_users, 0, apart, far] = 100
    shares = 2 ** estimate_log_probabilities(levels, term, counts)[road_users, 0, apart, far]
    assert shares == pytest.approx([0.5, 0.5], abs=0.02)


def test_traffic_status_has_no_weight_where_the_class_implies_it(levels):
    """Most hurt on buses were boarding, which has no class. Known passengers were in traffic."""
    term = ALL_TERMS["traffic_status_by_chance"]
    bus = levels.get_code("road_user", "bus")
    passenger, unknown = (levels.get_code("class", name) for name in ("passenger", "unknown"))
    traffic, boarding = (
        levels.get_code("traffic_status", name) for name in ("traffic", "boarding")
    )
    counts = np.zeros(levels.get_shape(term))
    counts[bus, 0, passenger, traffic], counts[bus, 0, unknown, boarding] = 100, 900
    assert 2 ** estimate_log_probabilities(levels, term, counts)[bus, 0, passenger, traffic] > 0.9
