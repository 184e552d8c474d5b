"""The disclosure macros, rendered as dbt renders them and run on made-up counts."""

import duckdb
import jinja2
import pytest
from harness import ROOT
from hypothesis import example, given, settings
from hypothesis import strategies as st

MACROS = "".join(path.read_text() for path in sorted((ROOT / "macros/disclosure").glob("*.sql")))
TEMPLATE = jinja2.Environment(extensions=["jinja2.ext.do"]).from_string(
    MACROS
    + "{{ protected('cells', 'dimension', ['admissions', 'linked'], ['admissions - linked']) }}"
)
SUPPRESSED = (None, None)
DATABASE = duckdb.connect(config={"threads": 1})


def publish(cells, suppress_below=8, round_to=5, suppress_zero=False):
    """Each category's published admissions and links, given its exact ones."""
    sql = TEMPLATE.render(ref=str)
    rows = ", ".join(f"('d', {n}, {n}, {size}, {linked})" for n, (size, linked) in enumerate(cells))
    published = DATABASE.sql(f"""
        with cells (dimension, category, category_order, admissions, linked) as (values {rows}),
        disclosure_settings (
            disclosure_suppress_below, disclosure_round_to, disclosure_suppress_zero
        ) as (values ({suppress_below}, {round_to}, {suppress_zero}))
        select category, admissions, linked, is_suppressed from ({sql})
    """).fetchall()
    assert all((size is None) == is_suppressed for _, size, _, is_suppressed in published)
    return {category: (size, linked) for category, size, linked, _ in published}


def test_zero_stays_and_eight_upwards_round_to_five():
    assert publish([(0, 0), (8, 0), (12, 12), (13, 0), (1002, 988)]) == {
        0: (0, 0),
        1: (10, 0),
        2: (10, 10),
        3: (15, 0),
        4: (1000, 990),
    }


@pytest.mark.parametrize("small", [(1, 0), (7, 7), (500, 7), (500, 1), (500, 493), (500, 499)])
def test_a_small_count_suppresses_its_row_and_the_smallest_safe_row(small):
    assert publish([(0, 0), (90, 40), small, (30, 10)]) == {
        0: (0, 0),
        1: (90, 40),
        2: SUPPRESSED,
        3: SUPPRESSED,
    }


@pytest.mark.parametrize(
    ("small", "needs_secondary"),
    [((3, 6), False), ((5, 5), True), ((1, 2), True), ((1, 1, 1), True)],
)
def test_small_rows_protect_each_other_only_if_they_differ_and_are_not_small_together(
    small, needs_secondary
):
    published = publish([(90, 0), (30, 0), *((size, 0) for size in small)])
    assert published[0] == (90, 0)
    assert published[1] == (SUPPRESSED if needs_secondary else (30, 0))


def test_the_secondary_row_has_some_of_the_count_that_it_protects():
    # With the row of 20 suppressed instead, the two would be known to hold 3 links.
    published = publish([(500, 3), (20, 0), (40, 10), (90, 40)])
    assert published == {0: SUPPRESSED, 1: (20, 0), 2: SUPPRESSED, 3: (90, 40)}


def test_a_small_total_has_no_breakdown():
    assert publish([(100, 0), (100, 0), (100, 3), (100, 4)]) == {None: SUPPRESSED}


def test_the_number_of_suppressed_rows_does_not_show_that_each_is_one():
    assert publish([(1, 0)] * 12) == {None: SUPPRESSED}


def test_a_lone_row_keeps_its_label():
    assert publish([(7, 0)]) == {0: SUPPRESSED}


def test_stricter_rules_are_settings():
    cells = [(29, 9), (20, 0), (25, 10), (34, 15)]
    assert publish(cells, suppress_below=10, round_to=10) == {
        0: SUPPRESSED,
        1: (20, 0),
        2: SUPPRESSED,
        3: (30, 20),
    }
    assert publish([(20, 0), (25, 10), (34, 15)], suppress_zero=True) == {
        0: SUPPRESSED,
        1: SUPPRESSED,
        2: (35, 15),
    }


counts = st.integers(0, 9) | st.integers(8, 30)
rows = st.tuples(counts, counts).map(lambda pair: (sum(pair), pair[0]))


@settings(max_examples=30)
@given(st.lists(rows, min_size=2, max_size=6))
# With rounding alone, a total of 32 and rows shown as 15 and 20 would leave only 1.
@example([(1, 0), (13, 0), (18, 0)])
@example([(16, 8), (16, 8), (1, 0), (30, 0)])
def test_a_reader_who_knows_the_method_and_the_exact_totals_cannot_find_a_small_count(cells):
    """For each small count, another input with the same totals is published identically."""
    published = publish(cells)
    if None in published:
        assert published == {None: SUPPRESSED}
        return
    suppressed = [index for index, row in published.items() if row == SUPPRESSED]
    for count in (lambda row: row[0], lambda row: row[1], lambda row: row[0] - row[1]):
        for index in (index for index, row in enumerate(cells) if 1 <= count(row) <= 7):
            assert index in suppressed
            others = [other for other in suppressed if count(cells[other]) != count(cells[index])]
            assert any(publish(swap_rows(cells, index, other)) == published for other in others)


def swap_rows(cells, one, other):
    cells = list(cells)
    cells[one], cells[other] = cells[other], cells[one]
    return cells
