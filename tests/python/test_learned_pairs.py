"""Blocking and comparison on a few records, which are also too few to learn from."""

import pytest
from harness import run_build
from linkage_inputs import HOME, make_admission, make_casualty, write_inputs

MILE = 1 / 69.093
SELECTION = "+learned_links +learned_weights +linkage_method_comparison"


def make_postcode(postcode, miles_north, lsoa):
    return HOME | {"pcds": postcode, "lat": HOME["lat"] + miles_north * MILE, "lsoa11": lsoa}


POSTCODES = [
    make_postcode(HOME["pcds"], 0, "E01000001"),
    make_postcode("XY9 8ZZ", 0.1, "E01000001"),
    make_postcode("XY9 7WW", 0.9, "E01000002"),
    make_postcode("XY9 6UU", 1.1, "E01000003"),
    make_postcode("XY9 5TT", 11, "E01000004"),
]
FAR = {"casualty_postcode": "XY9 5TT"}
NO_HOME = {"casualty_postcode": ""}
REMOTE = {"latitude": 52 + 50.1 * MILE}
# How each casualty differs from the admission (15 June, male, 30), and the rule that finds them.
BLOCKING = {
    "published": ({"age_of_casualty": 32, "date": "14/06/2017"} | FAR, 1),
    "older_elsewhere": ({"age_of_casualty": 33} | FAR, None),
    "older_at_home": ({"age_of_casualty": 33}, 2),
    "no_age": ({"age_of_casualty": -1}, 2),
    "no_sex": ({"sex_of_casualty": 9}, 2),
    "same_lsoa_only": ({"sex_of_casualty": 2, "casualty_postcode": "XY9 8ZZ"}, 2),
    "day_14": ({"date": "01/06/2017"}, 2),
    "day_15": ({"date": "31/05/2017"}, None),
    "day_before": ({"date": "16/06/2017"}, 2),
    "two_days_before": ({"date": "17/06/2017"}, None),
    "nearby_day_3": ({"date": "12/06/2017", "latitude": 52 + 1.99 * MILE} | NO_HOME, 3),
    "nearby_day_4": ({"date": "11/06/2017"} | NO_HOME, None),
    "nearby_to_the_west": ({"age_of_casualty": 40, "longitude": -1.046} | NO_HOME, 3),
    "nearby_11_years_older": ({"age_of_casualty": 41} | NO_HOME, None),
    "not_nearby": ({"age_of_casualty": 40, "latitude": 52 + 2.01 * MILE} | NO_HOME, None),
    "nearby_and_published": (NO_HOME, 1),
    "not_quite_remote": ({"latitude": 52 + 49.9 * MILE} | FAR, 1),
    "remote": (REMOTE | FAR, None),
    "remote_from_a_near_home": (REMOTE | {"casualty_postcode": "XY9 6UU"}, 1),
    "remote_with_a_misspelt_home": (
        REMOTE | {"casualty_postcode": "AB2 3CD", "age_of_casualty": 31},
        1,
    ),
    "remote_with_no_home": (REMOTE | NO_HOME, 1),
    "remote_with_no_home_and_older": (REMOTE | NO_HOME | {"age_of_casualty": 31}, None),
    "relative_day_14": ({"date": "01/06/2017", "age_of_casualty": 35} | NO_HOME | REMOTE, 2),
    "relative_nearby": ({"date": "12/06/2017"} | NO_HOME, 2),
    "relative_of_another_person": ({"date": "01/06/2017"} | NO_HOME, None),
    "co_casualty_with_another_home": ({"date": "01/06/2017"} | FAR, None),
}
# The postcode of a second casualty in these cases' collisions.
CO_CASUALTY_POSTCODES = {
    "relative_day_14": HOME["pcds"],
    "relative_nearby": HOME["pcds"],
    "relative_of_another_person": "XY9 5TT",
    "co_casualty_with_another_home": HOME["pcds"],
}
HOMES = {
    "same_postcode": "AB1 2CD",
    "last_letter_differs": "AB1 2CE",
    "other_unit_letter_differs": "AB1 2ED",
    "sector_differs": "AB1 3CD",
    "outward_code_differs": "AB11 2CD",
    "neighbours_swapped": "AB1 2DC",
    "same_lsoa": "XY9 8ZZ",
    "both_unit_letters_differ": "AB1 2EF",
    "two_edits": "AB2 3CD",
    "different_and_unplaced": "XY8 1QQ",
    "within_1_mile": "XY9 7WW",
    "within_3_miles": "XY9 6UU",
    "further_apart": "XY9 5TT",
    "unknown": "",
}
# These meet a second admission, on 15 September, which has no home. Each gives its home's level.
AUTUMN = {"date": "15/09/2017"}
WITHOUT_A_PATIENTS_HOME = {
    "neither_has_a_home": (AUTUMN | NO_HOME, "unknown"),
    "neither_has_a_home_and_older": (AUTUMN | NO_HOME | {"age_of_casualty": 33}, None),
    "only_the_police_have_a_home": (AUTUMN | {"age_of_casualty": 31}, "unknown"),
    "only_an_unlisted_home": (AUTUMN | {"casualty_postcode": "XY8 1QQ"}, "unknown"),
}
CASES = {name: changes for name, (changes, _) in (BLOCKING | WITHOUT_A_PATIENTS_HOME).items()}
CASES |= {name: {"casualty_postcode": postcode} for name, postcode in HOMES.items()}


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    casualties = [make_casualty(number, **changes) for number, changes in enumerate(CASES.values())]
    casualties += [
        record | {"casualty_reference": 2, "casualty_postcode": CO_CASUALTY_POSTCODES[name]}
        for name, record in zip(CASES, casualties, strict=True)
        if name in CO_CASUALTY_POSTCODES
    ]
    admissions = [make_admission(1), make_admission(2, ADMIDATE="2017-09-15", HOMEADD="")]
    return write_inputs(tmp_path_factory.mktemp("few"), casualties, admissions, POSTCODES)


@pytest.fixture(scope="module")
def built(data, tmp_path_factory):
    saved = {"learned_save_weights_to": data / "weights.csv"}
    return run_build(data, tmp_path_factory.mktemp("built"), SELECTION, saved)


@pytest.fixture(scope="module")
def pairs(built):
    found = built.query("""
        select right(collision_index, 6)::integer as number, blocking_rule, levels.level as home,
            distances.level as distance
        from learned_linkage.learned_pairs
        join linkage.linkage_casualties using (casualty_row)
        join seeds.learned_levels as levels
            on levels.field = 'home_agreement' and levels.code = home_agreement
        join seeds.learned_levels as distances
            on distances.field = 'distance' and distances.code = distance
        where casualty_reference = 1""")
    return found.set_axis([list(CASES)[number] for number in found["number"]])


def test_each_pair_is_found_once_by_the_first_rule_that_allows_it(pairs):
    assert pairs.index.is_unique
    found = {name: pairs["blocking_rule"].get(name) for name in BLOCKING}
    assert found == {name: expected for name, (_, expected) in BLOCKING.items()}


def test_homes_compare_by_spelling_then_area_then_distance(pairs):
    assert list(pairs["home"][list(HOMES)]) == list(HOMES)


def test_a_missing_home_agrees_with_nothing_and_is_at_no_distance(pairs):
    found = {name: pairs["home"].get(name) for name in WITHOUT_A_PATIENTS_HOME}
    assert found == {name: expected for name, (_, expected) in WITHOUT_A_PATIENTS_HOME.items()}
    assert pairs["distance"]["only_the_police_have_a_home"] == "unknown"
    assert pairs["distance"]["not_quite_remote"] == "within_50_miles"


def test_with_too_few_records_it_says_so_and_the_rest_builds(built, data):
    assert "too few records to learn from" in built.output
    assert "no weights were saved" in built.output
    assert not (data / "weights.csv").exists()
    assert built.query("from learned_links").empty
    [counts] = built.query("from linkage_method_comparison where dimension = 'all'").itertuples()
    assert (counts.admissions, counts.learned_links) == (2, 0)


def test_every_road_user_counterpart_and_traffic_status_has_a_level(built):
    unlisted = built.query("""
        from (
            unpivot (from seeds.icd10_transport_codes select road_user, counterpart, traffic_status)
            on * into name field value level)
        union select 'road_user', road_user from seeds.stats19_road_users
            where road_user is not null
        except select field, level from seeds.learned_levels""")
    assert unlisted.empty


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"linkage_method": "learned"}, "Set linkage_method to published"),
        ({"linkage_block_limit": 100}, "and the learned linkage allows 20"),
    ],
)
def test_the_build_stops_for_missing_weights_or_an_oversized_block(
    built, data, tmp_path, settings, message
):
    stopped = run_build(
        data,
        tmp_path,
        "linkage_settings+,+selected_method",
        settings,
        check=False,
        start_from=built,
    )
    assert not stopped.succeeded
    assert message in stopped.output
    assert "AB12CD" not in stopped.output and "2017-06" not in stopped.output
