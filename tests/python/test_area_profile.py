import json
import re

import duckdb
import pandas as pd
import pytest
from export_scan import plain
from harness import SHARED, needs_shared, run_build
from profile_database import create_profile_database

from road_casualties.export.database import open_results
from road_casualties.export.directory import write_export
from road_casualties.export.formatting import format_estimate, format_interval
from road_casualties.export.geography import Geography
from road_casualties.export.maps import ColourScale, Projection, get_centroid
from road_casualties.export.sections.headlines import describe_changes, describe_deaths
from road_casualties.export.sections.rates import create_rate_section

POOLED = "local_authority = 'Sheffield' and collision_year between 2021 and 2023"


@pytest.fixture(scope="module")
def database(demo, tmp_path_factory):
    return create_profile_database(demo, tmp_path_factory.mktemp("database"))


@pytest.fixture(scope="module")
def export(database, tmp_path_factory):
    directory = tmp_path_factory.mktemp("profile")
    write_export(database, directory, "Sheffield", ["parquet", "geojson"])
    return directory


@pytest.fixture(scope="module")
def page(export):
    return (export / "report.html").read_text(encoding="utf-8")


def sum_casualties(database, condition, group="0"):
    with duckdb.connect(database, read_only=True) as connection:
        query = f"""
            select {group} as category, sum(collision_work_probability) from casualty_details
            where {condition} group by category
        """
        return dict(connection.sql(query).fetchall())


def read_estimates(export, name, key="category"):
    rows = pd.read_csv(export / "csv" / f"{name}.csv")
    return dict(zip(rows[key], rows["estimate"], strict=True))


@pytest.mark.parametrize(
    ("name", "column"), [("work_hours", "collision_hour"), ("work_ages", "age_band")]
)
def test_a_breakdown_pools_the_areas_last_three_whole_years(database, export, name, column):
    expected = sum_casualties(database, f"{POOLED} and {column} is not null", column)
    assert read_estimates(export, name) == pytest.approx(expected)


def test_road_types_add_up_to_the_total(database, export):
    total = sum_casualties(database, POOLED)[0]
    assert sum(read_estimates(export, "work_road_types").values()) == pytest.approx(total)


def test_a_pooled_rate_is_the_casualties_over_the_residents(database, export, page):
    rates = pd.read_csv(export / "csv/work_comparisons.csv").set_index("area")
    assert list(rates["comparison"].items()) == [
        ("Sheffield", "This area"),
        ("Rotherham", "Neighbouring"),
    ]
    # Only 2023 is both final and adjusted for severity.
    with duckdb.connect(database, read_only=True) as connection:
        [(casualties,)] = connection.sql("""
            select sum(collision_work_probability * adjusted_ksi_probability) from casualty_details
            where local_authority = 'Sheffield' and collision_year = 2023
        """).fetchall()
    assert rates["rate"]["Sheffield"] == pytest.approx(casualties / 0.5)
    assert page.count('class="map"') == 2


def test_without_area_files_the_report_says_what_to_add(demo):
    with open_results(demo.database, "Sheffield") as results:
        [text] = create_rate_section(results, Geography(results)).blocks
    for name in ("population-indicators.csv", "TRA8904", "TRA8905", "topo.json"):
        assert name in text


def test_a_provisional_part_year_is_compared_with_the_same_months(database, export, page):
    rows = pd.read_csv(export / "csv/work_same_months.csv").query("severity == 'all'")
    condition = "local_authority = 'Sheffield' and collision_year > 2022 and collision_month <= 6"
    expected = sum_casualties(database, condition, "collision_year")
    assert dict(zip(rows.collision_year, rows.estimate, strict=True)) == pytest.approx(expected)
    assert list(rows.is_provisional) == [False, True]
    assert "PROVISIONAL: " in page.partition("</title>")[0]
    assert re.search(r"from \d+ January to \d+ June 2024, against \d+ in the same months", page)
    assert "for work in Sheffield in 2023" in page


def test_settings_are_shown_as_text(page):
    assert "<h1>Roads &amp; &lt;b&gt;work&lt;/b&gt;</h1>" in page
    assert "<dt>Publisher</dt> <dd>=A council</dd>" in page
    assert "Contact" not in page


def test_revisions_and_costs_are_reported(page):
    text = plain(page)
    assert "in 2022, revised data added 7 and the refitted model removed 2" in text
    assert "to society, at 2023 prices" in text


@pytest.mark.parametrize("name", ["collision_details", "vehicle_details", "casualty_details"])
def test_record_files_hold_the_areas_rows_and_no_confidential_field(database, export, name):
    rows = pd.read_parquet(export / "records" / f"{name}.parquet")
    with duckdb.connect(database, read_only=True) as connection:
        expected = connection.sql(f"from {name} where local_authority = 'Sheffield'").df()
    assert sorted(rows.collision_index) == sorted(expected.collision_index)
    assert rows.filter(regex="postcode|lsoa_of|home_lsoa|predictor").shape[1] == 0
    features = json.loads((export / "records" / f"{name}.geojson").read_text())["features"]
    assert [f["properties"]["collision_index"] for f in features] == list(rows.collision_index)
    for feature, row in zip(features, rows.itertuples(), strict=True):
        point = {"type": "Point", "coordinates": pytest.approx([row.longitude, row.latitude])}
        assert feature["geometry"] == (None if pd.isna(row.longitude) else point)
    assert f"records/{name}.geojson" in (export / "contents.csv").read_text()


@pytest.mark.parametrize(
    ("row", "places", "expected"),
    [
        ((46184, 45590, 46778), 0, "46,200 (45,600 to 46,800)"),
        ((577.4, 556.1, 598.7), 0, "580 (560 to 600)"),
        ((166.4, 155.2, 177.4), 0, "166 (155 to 177)"),
        ((64, 64, 64), 0, "64 (64 to 64)"),
        ((28.04, 27.56, 28.52), 1, "28.0 (27.6 to 28.5)"),
        ((3, 0, 44), 0, "3 (0 to 40)"),
    ],
)
def test_an_estimate_is_rounded_to_about_its_standard_error(row, places, expected):
    row = dict(zip(("estimate", "lower", "upper"), row, strict=True))
    assert (
        f"{format_estimate(row, 'estimate', places)} ({format_interval(row, places)})" == expected
    )


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ((16, 9.4, 8, 11.2), "an estimated 9 died in a work-related collision (8 to 11)."),
        ((1, 0.07, 0, 0.6), "collision was probably 0 to 1."),
        ((2, 2, 2, 2), "collision was 2."),
    ],
)
def test_few_deaths_get_no_fractional_estimate(row, expected):
    row = dict(zip(("records", "estimate", "lower", "upper"), row, strict=True))
    assert describe_deaths(row).endswith(expected)


def test_each_change_gets_its_own_verdict():
    limits = {"earlier_estimate": 90, "earlier_lower": 85, "earlier_upper": 95}
    rows = [
        {"basis": "previous_year", "earlier_years": [2024], "outcome": "no_clear_difference"},
        {"basis": "baseline", "earlier_years": [2022, 2023, 2024], "outcome": "lower"},
    ]
    assert describe_changes([row | limits for row in rows]) == (
        "It compares with 90 in 2024 and an average of 90 in 2022 to 2024. The difference from "
        "2024 could be due to chance. The fall from the average is more than chance would explain."
    )


def test_the_projection_is_in_kilometres_and_its_sql_agrees():
    projection = Projection(-2)
    # A degree of longitude at 60 degrees north is half a degree of latitude.
    assert projection.project(-1, 60) == pytest.approx((55.6, 6672))
    query = f"select {projection.get_sql()} from (select -1 as longitude, 60 as latitude)"
    assert list(map(float, duckdb.sql(query).fetchall()[0])) == pytest.approx([55.6, 6672])
    assert get_centroid([[(9, 9), (9, 10), (10, 9)], [(0, 0), (4, 0), (4, 2), (0, 2)]]) == (2, 1)


def test_a_value_on_a_break_has_the_colour_of_the_class_that_starts_there():
    scale = ColourScale([2, 6])
    colours = {label: colour for colour, label in scale.list_classes()}
    assert [scale.get_colour(value) for value in (1.9, 2, 6)] == [
        colours[label] for label in ("Under 2", "2 to under 6", "6 or more")
    ]
    assert len(set(colours.values())) == 3


@pytest.mark.slow
@needs_shared
def test_every_current_authority_has_a_rate_for_2025(tmp_path):
    data = tmp_path / "input"
    data.mkdir()
    (data / "stats19").symlink_to(SHARED / "stats19/gb-2021-2025/stats19")
    (data / "areas").symlink_to(SHARED / "areas/published")
    build = run_build(data, tmp_path, select="+work_rates")
    counts = build.query("""
        select area_type, denominator, count(*) as area_count from work_rates
        where collision_year = 2025 and severity = 'ksi_adjusted' group by all
    """).set_index(["area_type", "denominator"])["area_count"]
    assert counts["local_authority", "million_residents"] == 350
    assert counts["highway_authority", "billion_vehicle_miles"] == 207
    assert counts["police_force", "million_residents"] == 44
