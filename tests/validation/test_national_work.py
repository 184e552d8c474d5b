"""Driving for work on eight real national years. Expected values are DfT's published figures."""

import duckdb
import pandas as pd
import pytest
from harness import ROOT, SHARED, needs_shared, run_build
from work_extracts import (
    CASES,
    STATS19,
    get_largest_difference,
    get_totals,
    link_files,
    write_extract,
)
from work_questions import EXPECTED_ANSWERS, QUESTIONS, compare_with_work_estimates

from road_casualties.export.database import open_results
from road_casualties.export.work_report import create_work_release
from road_casualties.work.national import write_national_seeds

pytestmark = needs_shared

YEARS = [2017, 2018, 2019, 2021, 2022, 2023, 2024, 2025]
# Table 1 of the method note: vehicles, work, non-work, unknown, and percentage unknown.
TABLE_1 = [
    [238926, 36709, 52349, 149868, 63],
    [226409, 33213, 50086, 143110, 63],
    [216381, 30692, 57125, 128564, 59],
    [186443, 26071, 52252, 108120, 58],
    [193545, 26354, 55418, 111773, 58],
    [189815, 25487, 54140, 110188, 58],
    [183514, 24234, 54003, 105277, 57],
    [183948, 22931, 64004, 97013, 53],
]
TABLE_6 = {"car": 0.420, "motorcycle": 0.478, "other": 0.224, "pedal_cycle": 0.398}
KILLED = """
    from work_bridge
    where measure = 'casualties_by_collision' and severity = 'killed' and area_type = 'total'
"""
HEADLINES = """
    from work_estimates
    where measure = 'casualties_by_collision' and severity = 'all' and breakdown = 'all'
        and collision_year is not null
"""


@pytest.fixture(scope="module")
def national(tmp_path_factory):
    directory = tmp_path_factory.mktemp("national")
    data = link_files(directory / "data", "gb-2017", "gb-2018-2019", "gb-2021-2025")
    return run_build(data, directory)


def test_table_1_is_exact(national):
    table = national.query("""
        select vehicles, work_vehicles, non_work_vehicles, unknown_vehicles,
            round(100 * unknown_share)
        from work_purpose_by_year order by collision_year
    """)
    assert table.to_numpy().tolist() == TABLE_1


def test_factors_are_near_table_6(national):
    factors = national.query(
        "select adjustment_group, adjustment_factor from work_adjustment_factors"
    )
    assert dict(factors.to_numpy()) == pytest.approx(TABLE_6, abs=0.012)


def test_deaths_agree_with_dft_under_both_methods(national):
    killed = national.query(KILLED).set_index("collision_year")
    assert killed.estimate[2025] == pytest.approx(583, rel=0.02)
    assert killed.old_method[2024] == 459


def test_every_current_authority_has_every_year(national):
    lookup = pd.read_csv(SHARED / "areas/expected/authority_lookup.csv")
    for area_type, level in (("local_authority", "current"), ("highway_authority", "upper_tier")):
        rows = national.query(
            f"select area_code, area, collision_year {HEADLINES} and area_type = '{area_type}'"
        )
        areas = set(zip(lookup[f"{level}_code"], lookup[f"{level}_name"], strict=True))
        expected = [(*area, year) for area in areas for year in YEARS]
        assert sorted(map(tuple, rows.to_numpy())) == sorted(expected)
    assert national.query("from work_unknown_areas").empty


def test_west_midlands_is_flagged_and_most_force_years_are_not(national):
    rows = national.query(f"{HEADLINES} and area_type = 'police_force'")
    assert rows.is_low_reliability.mean() <= 1 / 3
    flagged = national.query(
        f"{HEADLINES} and area in ('West Midlands', 'Birmingham')"
        " and collision_year between 2021 and 2023"
    )
    assert len(flagged) == 9
    assert flagged.has_recording_bias.all() and flagged.is_low_reliability.all()
    assert (flagged.lower <= flagged.force_neutral).all()
    assert (flagged.force_neutral < 0.9 * flagged.estimate).all()


def test_the_table_macros_give_the_stored_estimates_and_the_documented_answers(national):
    with duckdb.connect(national.database, read_only=True) as connection:
        differences = compare_with_work_estimates(connection)
        assert differences["estimate"].max() < 1e-6
        assert differences["relative_standard_error"].max() < 1e-4
        for question, answer in zip(QUESTIONS, EXPECTED_ANSWERS, strict=True):
            actual = dict(connection.sql(question).select("category, estimate").fetchall())
            assert actual == pytest.approx(dict(connection.sql(answer).fetchall()), abs=1e-6)


def test_the_shipped_seeds_are_those_of_this_build(national, tmp_path):
    shipped = ROOT / "seeds" / "national"
    [version] = pd.read_csv(shipped / "national_work_model.csv").version.unique()
    write_national_seeds(national.database, version, tmp_path)
    for path in shipped.glob("*.csv"):
        # The last digit of a covariance depends on the processor.
        actual, expected = (
            pd.read_csv(each).drop(columns="covariance", errors="ignore")
            for each in (tmp_path / path.name, path)
        )
        pd.testing.assert_frame_equal(actual, expected, atol=1e-6)


@pytest.mark.parametrize(
    ("area_type", "area", "condition"),
    [
        ("local_authority", "Leeds", "local_authority_ons_district = 'E08000035'"),
        ("local_authority", "Westminster", "local_authority_ons_district = 'E09000033'"),
        ("local_authority", "Maidstone", "local_authority_ons_district = 'E07000110'"),
        ("highway_authority", "Somerset", "local_authority_highway_current = 'E06000066'"),
        ("police_force", "West Midlands", "police_force = '20'"),
        ("police_force", "Gwent", "police_force = '61'"),
        ("police_force", "Police Scotland", "police_force = '99'"),
    ],
)
def test_an_area_alone_gives_the_national_builds_estimates(
    national, tmp_path, area_type, area, condition
):
    data = write_extract(tmp_path / "data", "gb-2021-2025", condition)
    local = run_build(data, tmp_path, select="+work_estimates")
    is_area = f"area_type = '{area_type}' and area = '{area}'"
    difference = get_largest_difference(get_totals(local, is_area), get_totals(national, is_area))
    assert difference < 0.03


def test_files_without_historic_columns_give_the_coded_files_estimates(national, tmp_path):
    """R's stats19 keeps DfT's converted columns, which lose the specification and Other."""
    data = write_extract(tmp_path / "data", "gb-2021-2025", drop_historic=True)
    merged = run_build(data, tmp_path, select="+work_estimates")
    is_compared = "area_type = 'total' or (area_type = 'police_force' and severity = 'all')"
    actual, expected = (get_totals(build, is_compared) for build in (merged, national))
    assert get_largest_difference(actual, expected) < 0.03


def test_output_of_rs_stats19_alone_gives_the_coded_files_figures(tmp_path):
    control, alone = (
        get_totals(run_build(CASES / "r-output" / name, tmp_path / name, select="+work_estimates"))
        for name in ("control", "alone")
    )
    assert get_largest_difference(alone, control) < 1e-9


@pytest.mark.parametrize(
    ("name", "subtitle", "partial_forces", "model_source"),
    [
        # The provisional files have no collision in North Somerset.
        ("gb-provisional-2025", "Great Britain, 2025", 1, "input"),
        ("sample-2015-2025", "Records supplied, 2016 to 2025", 52, "national"),
    ],
)
def test_incomplete_national_files_are_named_for_what_they_hold(
    tmp_path, name, subtitle, partial_forces, model_source
):
    build = run_build(STATS19 / name, tmp_path)
    with open_results(build.database, None) as results:
        assert create_work_release(results).subtitle == subtitle
        assert results.training["model_source"] == model_source
    forces = build.query(f"select distinct area {HEADLINES} and area_type = 'police_force'")
    assert forces.area.str.endswith("(part)").sum() == partial_forces


def test_a_fit_on_one_force_keeps_the_missing_age_indicator(tmp_path):
    data, settings = STATS19 / "west-yorkshire-2024", {"work_model_source": "input"}
    build = run_build(data, tmp_path, select="+work_model_levels", vars=settings)
    level = build.query("from work_model_levels where predictor = 'is_age_missing' and level = 1")
    assert list(level.treatment) == ["fitted"]


def test_earlier_flows_predict_later_linkage_rates_of_single_forces(national):
    """If 45% of all admissions link, how far is each English force's own rate from that?"""
    errors = national.query("""
        with casualties as (
            select collision_year >= 2024 as is_later, forces.police_force_area as collision_area,
                homes.police_force_area as home_area
            from casualty_details
            inner join seeds.police_forces as forces using (police_force)
            inner join seeds.current_authorities as homes
                on home_local_authority_code = homes.local_authority_code
            where severity in ('killed', 'serious') and collision_area like 'E%'
        ),
        flows as (
            select is_later, area, count(*) filter (collision_area = home_area) / 2 as internal,
                count(*) filter (home_area != area) as inflow,
                count(*) filter (collision_area != area) as outflow
            from casualties, unnest([collision_area, home_area]) as areas (area)
            where area like 'E%' and area != 'E23000034'
            group by all
        )
        select (later.internal + later.outflow) as links,
            (later.internal + later.inflow) / (links + 0.45 * later.inflow) - 1 as unadjusted,
            later.internal * (1 + earlier.outflow / earlier.internal) / links - 1 as adjusted
        from flows as later inner join flows as earlier using (area)
        where later.is_later and not earlier.is_later
    """)
    assert len(errors) == 38 and errors.unadjusted.median() < -0.05
    assert abs(errors.adjusted.median()) < 0.01 and errors.adjusted.abs().mean() < 0.04
