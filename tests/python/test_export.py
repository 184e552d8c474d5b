import csv
import re

import duckdb
import openpyxl
import pandas as pd
import pytest
from export_scan import plain
from harness import edit_database

from road_casualties.errors import UserError
from road_casualties.export.areas import Area, find_areas
from road_casualties.export.cautions import list_cautions, list_method_notes
from road_casualties.export.database import open_results
from road_casualties.export.directory import write_export
from road_casualties.export.formatting import format_number, format_percent, format_years
from road_casualties.export.sections.headlines import (
    compare_shares,
    create_change_table,
    create_headline_section,
    create_headline_table,
)
from road_casualties.export.sections.trends import create_trend_section
from road_casualties.export.work_report import create_work_release


def get_main_points(database, area=None):
    with open_results(database, area) as results:
        release = create_work_release(results)
    return " ".join(release.points + release.cautions)


def test_a_file_that_is_not_ours_is_never_overwritten(demo, tmp_path):
    (tmp_path / "report.html").write_text("mine")
    with pytest.raises(UserError, match="not from an earlier export"):
        write_export(demo.database, tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize("status", ["failed", "running", "incomplete"])
def test_only_a_build_that_passed_is_exported(demo, tmp_path, status):
    database = edit_database(demo, tmp_path, f"update build_status set status = '{status}'")
    with pytest.raises(UserError, match="Nothing was exported"):
        write_export(database, tmp_path / "export")
    assert not (tmp_path / "export").exists()


def test_a_missing_or_foreign_database_is_explained(tmp_path):
    database = tmp_path / "other.duckdb"
    with pytest.raises(UserError, match="does not exist"):
        write_export(database, tmp_path)
    duckdb.connect(database).close()
    with pytest.raises(UserError, match="not built by this version"):
        write_export(database, tmp_path)
    database.write_text("not a database" * 1000)
    with pytest.raises(UserError, match="cannot be read"):
        write_export(database, tmp_path)


def test_every_output_of_simulated_data_says_so(export):
    page = (export / "report.html").read_text(encoding="utf-8")
    assert "<title>SIMULATED" in page
    assert all("SIMULATED" in f for f in re.findall("<figure>.*?</figure>", page, re.DOTALL))
    book = openpyxl.load_workbook(export / "tables.xlsx")
    assert book.sheetnames[:4] == ["Cover", "Contents", "Notes", "Table_1"]
    assert all("SIMULATED" in sheet["A1"].value for sheet in book)
    for path in export.rglob("*.csv"):
        with path.open(encoding="utf-8") as file:
            assert {row["is_simulated"] for row in csv.DictReader(file)} == {"true"}


def test_all_three_outputs_give_the_sum_of_the_records(demo, export):
    [[expected]] = demo.query("""
        select sum(collision_work_probability) from work_casualties
        where collision_index like '2024%'
    """).to_numpy()
    page = plain((export / "report.html").read_text(encoding="utf-8"))
    assert f"an estimated {expected:,.0f} people were killed or injured" in page
    assert pd.read_csv(export / "csv/work_headlines.csv")["estimate"].iloc[-1] == pytest.approx(
        expected
    )
    *_, last = openpyxl.load_workbook(export / "tables.xlsx")["Table_1"].values
    assert last[:2] == ("All casualties", pytest.approx(expected))


def test_2017_reports_dfts_own_totals(gb_2017):
    with open_results(gb_2017.database, None) as results:
        headlines = create_headline_section(results, create_headline_table(results), None)
        text = " ".join([*headlines.points, *list_cautions(results), *list_method_notes(results)])
    assert "in Great Britain in 2017" in text
    assert "Of the 1,793 people killed" in text
    assert "will differ from DfT's" in text
    assert "CRASH" in text and "that condition was skipped" in text


def get_trend_messages(database):
    with open_results(database, None) as results:
        section = create_trend_section(results, create_change_table(results))
        tables = [table.name for table in section.tables]
    return " ".join(getattr(block, "headline", "") for block in section.blocks), tables


def test_only_like_is_compared_with_like_between_years(demo, tmp_path):
    text, tables = get_trend_messages(demo.database)
    # Deaths are too few to compare, and serious injuries are adjusted only from 2023.
    assert re.findall(r"compared with \d+ in (\d+)", text) == ["2023"]
    assert "work_changes" in tables
    many_records = "update work_estimates set has_few_records = false;"
    text, _ = get_trend_messages(edit_database(demo, tmp_path, many_records))
    assert re.search(r"killed in work-related collisions in 2024, compared with \d+ in 2021", text)
    assert text.count("compared with") == 2
    gap = "update driving_for_work.work_area_periods set has_fewer_forces = collision_year = 2021"
    text, tables = get_trend_messages(edit_database(demo, tmp_path, many_records + gap))
    assert "compared with" not in text
    assert "work_changes" not in tables


def test_the_released_defaults_are_those_of_the_project(demo):
    changed = "select section, item, value from publication_run_record where is_changed"
    assert demo.query(changed).to_numpy().tolist() == [], "update released_defaults.csv"


def test_few_casualties_get_no_headline_estimate(gb_2017):
    text = get_main_points(gb_2017.database, "Isles of Scilly")
    assert "too few for a reliable estimate" in text
    assert "An estimated" not in text


def test_a_part_year_is_not_the_headline(demo, tmp_path):
    sql = "update work_estimates set has_part_year = true where collision_year = 2024"
    text = get_main_points(edit_database(demo, tmp_path, sql))
    assert "in 2023" in text
    assert "collisions in 2024" not in text


@pytest.mark.parametrize(
    ("query", "kind", "name"),
    [
        ("  SHEFFIELD ", "local_authority", "Sheffield"),
        ("e08000019", "local_authority", "Sheffield"),
        ("kingston upon hull", "local_authority", "Kingston upon Hull, City of"),
        ("E08000039", "local_authority", "Sheffield"),
        ("14", "police_force", "South Yorkshire"),
        ("E23000011", "police_force", "South Yorkshire"),
        ("South Yorkshire Police", "police_force", "South Yorkshire"),
        ("north yorkshire (police force)", "police_force", "North Yorkshire"),
    ],
)
def test_an_area_is_found_by_name_or_code(demo, query, kind, name):
    with duckdb.connect(demo.database, read_only=True) as connection:
        assert find_areas(connection, query)[0] == Area(kind, name, name)


@pytest.mark.parametrize(
    ("query", "advice"),
    [
        ("Shefield", "Did you mean: Sheffield"),
        ("hull", "Did you mean: Kingston upon Hull"),
        ("Leeds", "no collisions in 'Leeds'"),
        ("Mendip", "now part of Somerset"),
        ("", "lists every area"),
        ("' or true --", "lists every area"),
    ],
)
def test_a_missed_area_gets_advice(demo, query, advice):
    connection = duckdb.connect(demo.database, read_only=True)
    with connection, pytest.raises(UserError, match=advice):
        find_areas(connection, query)


@pytest.mark.parametrize(
    ("share", "neutral_share", "is_flagged", "expected"),
    [
        (0.40, 0.39, False, "The difference remains"),
        (0.33, 0.31, False, "cannot be told apart"),
        (0.45, 0.30, True, "cannot be told apart"),
        (0.50, 0.40, True, "The difference remains"),
        (0.31, 0.31, False, "intervals overlap"),
    ],
)
def test_a_difference_is_claimed_only_if_it_holds_under_both_estimates(
    share, neutral_share, is_flagged, expected
):
    def make_row(share, neutral_share, is_flagged):
        return {
            "records": 1,
            "share": share,
            "force_neutral": neutral_share,
            "has_recording_bias": is_flagged,
            "share_lower": (neutral_share if is_flagged else share) - 0.01,
            "share_upper": share + 0.01,
        }

    subject, total = make_row(share, neutral_share, is_flagged), make_row(0.3, 0.3, False)
    assert expected in compare_shares(subject, total, "A", "B")


def test_numbers_round_as_a_spreadsheet_does():
    assert [
        format_number(2.5),
        format_number(-0.2),
        format_number(1234.5),
        format_percent(0.125),
    ] == ["3", "0", "1,235", "13%"]
    assert format_years([2016, 2017, 2018, 2024]) == "2016 to 2018 and 2024"
