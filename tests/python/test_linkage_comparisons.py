"""The code seeds against WHO's titles, and the comparison macros against plain formulas."""

import math
import re

import duckdb
import pandas as pd
import pytest
from harness import ROOT, SHARED, needs_shared
from hypothesis import given
from hypothesis import strategies as st
from jinja2 import Template

CODES = pd.read_csv(ROOT / "seeds/codes/icd10_transport_codes.csv", dtype=str, na_filter=False)
SQL = duckdb.connect()


MACRO_FILES = [
    "linkage/comparisons.sql",
    "duckdb/linkage_kernel/haversine.sql",
    "duckdb/linkage_kernel/levenshtein.sql",
]
MACROS = Template("".join((ROOT / "macros" / name).read_text() for name in MACRO_FILES)).module


@pytest.fixture(scope="module")
def titled():
    who = pd.read_csv(SHARED / "hes" / "icd10_v01_v99.csv")
    who = who[(who.code < "V90") & ~who.code.str.startswith("V81")]
    return who.assign(title=who.title.str.lower()).merge(CODES, how="left", on="code")


def find_first_match(title, patterns, default=""):
    return next((value for pattern, value in patterns if re.search(pattern, title)), default)


@needs_shared
def test_the_seed_holds_every_who_code_of_the_cohort_and_its_category(titled):
    assert len(titled) == 698
    assert set(CODES.code) == set(titled.code) | set(titled.code.str[:3])


@needs_shared
@pytest.mark.parametrize(
    ("column", "patterns", "default"),
    [
        (
            "traffic_status",
            [
                ("unspecified whether", "unspecified"),
                ("boarding", "boarding"),
                ("nontraffic", "non_traffic"),
                ("traffic", "traffic"),
            ],
            "unspecified",
        ),
        (
            "casualty_class",
            [
                ("^pedestrian", "pedestrian"),
                ("(^|: )driver", "driver"),
                ("(^|: )passenger", "passenger"),
            ],
            "",
        ),
        (
            "has_other_vehicle",
            [
                ("noncollision.*nonmotor", ""),
                ("noncollision|with (pedestrian|fixed|other object)|by fall|derailment", "false"),
                ("collision (with|between)|pedestrian.*involving .* motor vehicles", "true"),
            ],
            "",
        ),
    ],
)
def test_each_code_says_what_its_who_title_says(titled, column, patterns, default):
    from_title = titled.title.map(lambda title: find_first_match(title, patterns, default))
    assert titled.code[from_title != titled[column]].tolist() == []


@needs_shared
def test_each_road_user_is_the_one_that_who_titles_name(titled):
    patterns = [
        ("^pedestrian", "pedestrian"),
        ("^(unspecified )?pedal cyclist", "pedal_cyclist"),
        ("^(unspecified )?motorcycle rider", "motorcyclist"),
        ("^(unspecified )?car occupant", "car"),
        ("^(unspecified )?occupant (\\[any\\] )?of pick-up", "van"),
        ("^(unspecified )?occupant (\\[any\\] )?of heavy", "heavy_goods"),
        ("^(unspecified )?bus occupant", "bus"),
        ("^rider|occupant.* of (three|streetcar|special|all-terrain)", "other"),
    ]
    # Some titles say only "Driver" or "Person", and take the road user of their category.
    named = titled.title.map(lambda title: find_first_match(title, patterns, None))
    by_category = named.groupby(titled.code.str[:3]).transform("first").fillna("")
    assert titled.code[by_category != titled.road_user].tolist() == []


def test_every_stats19_casualty_type_has_a_road_user_that_icd10_also_has():
    road_users = pd.read_csv(ROOT / "seeds/codes/stats19_road_users.csv")
    known = pd.read_csv(ROOT / "seeds/codes/stats19_codes.csv").query("field == 'casualty_type'")
    assert set(known.code) - {-1} <= set(road_users.casualty_type)
    assert set(road_users.road_user.dropna()) == set(CODES.road_user) - {""}


def compute_edit_distance(left, right):
    row = list(range(len(right) + 1))
    for i, a in enumerate(left, 1):
        previous, row = row, [i]
        for j, b in enumerate(right, 1):
            row.append(min(previous[j] + 1, row[-1] + 1, previous[j - 1] + (a != b)))
    return row[-1]


@st.composite
def near_postcodes(draw):
    characters = "ABDLNWZ0189"
    left = right = draw(st.text(characters, min_size=5, max_size=7))
    for _ in range(draw(st.integers(0, 4))):
        at, removed = draw(st.integers(0, 6)), draw(st.integers(0, 1))
        right = right[:at] + draw(st.text(characters, max_size=1)) + right[at + removed :]
    return left, right[:7]


@given(near_postcodes())
def test_masks_never_exclude_a_near_postcode(postcodes):
    record = f"(select ? as postcode, {MACROS.postcode_mask('postcode')} as postcode_mask)"
    query = f"select {MACROS.masks_differ('a', 'b', 2)} from {record} a, {record} b"
    [(is_excluded,)] = SQL.execute(query, postcodes).fetchall()
    assert not is_excluded or compute_edit_distance(*postcodes) > 2


positions = st.tuples(st.floats(49, 61), st.floats(-9, 2))


@given(positions, positions)
def test_sphere_points_give_the_haversine_distance(home, collision):
    (lat1, lon1), (lat2, lon2) = (map(math.radians, point) for point in (home, collision))
    term = math.sin((lat2 - lat1) / 2) ** 2
    term += math.cos(lat1) * math.cos(lat2) * math.sin((lon2 - lon1) / 2) ** 2
    point = MACROS.sphere_point("latitude", "longitude")
    point = f"(select *, {point} from (select ? as latitude, ? as longitude))"
    measures = f"{MACROS.haversine('a.', 'b.')}, {MACROS.great_circle_miles('a', 'b')}"
    query = f"select {measures} from {point} a, {point} b"
    [(haversine, miles)] = SQL.execute(query, [*home, *collision]).fetchall()
    assert haversine == pytest.approx(term, rel=1e-7, abs=1e-18)
    assert miles == pytest.approx(2 * 3958.7559 * math.asin(math.sqrt(term)), rel=1e-7, abs=1e-9)
