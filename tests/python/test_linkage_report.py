"""The linkage report, its workbook and its CSV files."""

import json
import shutil
from functools import cache

import openpyxl
import pandas as pd
import pytest
import vl_convert
from axe_playwright_python.sync_playwright import Axe
from export_scan import csv_rows, plain, scan
from harness import DEMO, edit_database, read_file_bytes, run_build
from test_report_in_browser import CHROMIUM, CUT_OFF_LABELS, browser  # noqa: F401

from road_casualties.export.database import open_results
from road_casualties.export.directory import write_export
from road_casualties.export.linkage_report import create_linkage_release
from road_casualties.export.workbook import write_workbook
from road_casualties.project import copy_project


@pytest.fixture(scope="module", autouse=True)
def cache_charts():
    """Draw each distinct chart once, since these tests export one build several times."""
    draw = cache(vl_convert.vegalite_to_svg)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            vl_convert,
            "vegalite_to_svg",
            lambda spec, **_: draw(json.dumps(spec), allowed_base_urls=()),
        )
        yield


def get_main_points(database, area=None):
    with open_results(database, area) as results:
        release = create_linkage_release(results)
    return " ".join([*release.points, *release.cautions])


@pytest.fixture(scope="module")
def identifiers():
    """Every person, episode, spell, collision and postcode in the demo's files."""
    found = set()
    pattern = r"EPIKEY|PERSON_ID|HESID|SUSSPELLID|_index|HOMEADD|postcode"
    for path in [*DEMO.glob("hes/*"), *DEMO.glob("stats19/*")]:
        separator = "|" if path.parent.name == "hes" else ","
        columns = pd.read_csv(path, sep=separator, dtype=str).filter(regex=f"(?i){pattern}")
        found |= {value.replace(" ", "") for value in columns.stack().dropna()}
    return {value for value in found if len(value) >= 5}


def test_an_export_holds_no_identifier_and_no_small_hospital_count(demo, export, identifiers):
    assert len(identifiers) > 5000
    assert not demo.query("from publication_linkage_rates where is_suppressed").empty
    assert scan(export, identifiers) == []


def test_the_scan_finds_what_is_planted_in_the_database(demo, identifiers, tmp_path):
    person = min(value for value in identifiers if value.startswith("SIM"))
    database = edit_database(
        demo,
        tmp_path,
        f"""
        update publication_linkage_rates set linked = 3 where dimension = 'all';
        update publication_run_record set value = '{person}' where item = 'python';
        update publication_run_record set value = 'LS1 4AP' where item = 'duckdb';
        """,
    )
    write_export(database, tmp_path / "export")
    found = set(scan(tmp_path / "export", identifiers))
    for output in ("linkage_report.html", "linkage_tables.xlsx", "run_record.csv"):
        assert {(output, person), (output, "LS1 4AP")} <= found
    for output in ("linkage_rates.csv", "workbook linkage_rates", "report linkage_rates"):
        assert (output, "3") in found


def test_hospital_figures_come_only_from_the_publication_models(demo, export, tmp_path):
    """With every other table that could hold one gone, the export is the same to the byte."""
    nodes = json.loads((demo.database.parent / "target/manifest.json").read_text())["nodes"]

    @cache
    def is_from_hospital_files(key):
        parents = nodes[key]["depends_on"].get("nodes", []) if key in nodes else []
        return key.endswith(".linkage_files") or any(map(is_from_hospital_files, parents))

    drops = [
        f"drop {node['config']['materialized'].split('_')[-1]} {node['schema']}.{node['alias']}"
        for key, node in nodes.items()
        if key.startswith("model.") and node["config"]["materialized"] != "ephemeral"
        if is_from_hospital_files(key) and not node["name"].startswith("publication_")
    ]
    assert "drop table main.admission_links" in drops
    write_export(edit_database(demo, tmp_path, ";".join(drops)), tmp_path / "export")
    assert read_file_bytes(tmp_path / "export") == read_file_bytes(export)


def test_a_profile_replaces_an_earlier_export_and_adds_no_hospital_figure(demo, export, tmp_path):
    directory = shutil.copytree(export, tmp_path / "export")
    (directory / "csv" / "mine.csv").write_text("mine")
    messages = write_export(demo.database, directory, "sheffield")
    assert "other files" in messages[-1]
    listed = {row[0] for row in csv_rows(directory / "contents.csv")[1:]}
    assert {p.as_posix() for p in read_file_bytes(directory)} == listed | {
        "contents.csv",
        "csv/mine.csv",
    }
    assert set(pd.read_csv(directory / "csv/work_estimates.csv")["area"]) == {
        "Sheffield",
        "All areas in the input",
    }
    # Two exports of one build cannot be differenced, because their hospital cells are the same.
    hospital = [
        path for path in directory.glob("csv/*") if not path.name.startswith(("work_", "mine"))
    ]
    assert len(hospital) > 4
    for path in hospital:
        assert path.read_bytes() == (export / "csv" / path.name).read_bytes()


@pytest.mark.slow
def test_an_edited_seed_or_project_file_is_declared(demo, tmp_path):
    project = tmp_path / "project"
    copy_project(project)
    for name, old, new in [
        ("seeds/method/linkage_weights.csv", "age,within,0,1.29", "age,within,0,1.3"),
        ("dbt_project.yml", "admission_days: 14", "admission_days: 7"),
    ]:
        (project / name).write_text((project / name).read_text().replace(old, new))
    arguments = ["--project-dir", project, "--selector", "linkage"]
    text = get_main_points(run_build(DEMO, tmp_path, start_from=demo, args=arguments).database)
    assert "settings differ from the defaults: linkage_repeat_admission_days (7)." in text
    assert "weights or codes differ from the defaults: linkage_weights." in text


def round_to_five(count):
    return int(count / 5 + 0.5) * 5


def test_all_three_outputs_give_the_rounded_estimate_of_unrecorded_admissions(demo, export):
    [[admissions, estimate]] = demo.query(
        "select admissions, round(estimate) from unrecorded_admissions where dimension = 'all'"
    ).to_numpy()
    expected = [round_to_five(admissions), round_to_five(estimate)]
    total = pd.read_csv(export / "csv/unrecorded_admissions.csv").iloc[0]
    assert [total.admissions, total.estimate] == expected
    assert total.lower <= estimate <= total.upper
    book = openpyxl.load_workbook(export / "linkage_tables.xlsx")
    [sheet] = [sheet for sheet in book if "unrecorded_admissions" in sheet.tables]
    assert [row[2:4] for row in sheet.values if row[0] == "Total"] == [tuple(expected)]
    page = plain((export / "linkage_report.html").read_text(encoding="utf-8"))
    assert f"of {expected[0]:,} traffic admissions ({expected[1] / expected[0]:.0%}) had no" in page


def test_the_report_covers_what_to_report_and_keeps_its_warnings(export):
    page = " ".join(plain((export / "linkage_report.html").read_text(encoding="utf-8")).split())
    expected = [
        "for 2021 to 2024",
        "weights are version dft_2026",
        "band is moderate or better",
        "repeat admission",
        "admissions for traffic injuries were linked",
        "were not linked to it",
        "Our links against the reference linkage",
        "standardised difference",
        "inverse probability weights",
        "Stricter (high)",
        "Looser (low)",
        "do not measure how complete police records are",
        "has had no clinical review",
    ]
    assert [text for text in expected if text not in page] == []


def test_the_driving_for_work_report_holds_no_hospital_figure(export):
    page = plain((export / "report.html").read_text(encoding="utf-8")).lower()
    assert [word for word in ("linkage", "admission", "episode") if word in page] == []


@pytest.mark.parametrize(
    ("status", "expected"),
    [
        ("admission_rate_null_reason = 'partial_police_area'", "too many people enter or leave"),
        ("learned_status = 'too_few_links'", "could not be fitted"),
        ("has_alerts = false", "would reveal a small number"),
    ],
)
def test_a_missing_estimate_is_explained(demo, tmp_path, status, expected):
    sql = f"""
        delete from publication_unrecorded_admissions;
        update publication_linkage_status set {status}
    """
    with open_results(edit_database(demo, tmp_path, sql), None) as results:
        [text] = create_linkage_release(results).sections[0].blocks
    assert expected in text


def test_a_workbook_carries_the_provisional_label_and_the_publisher(demo, tmp_path):
    with open_results(demo.database, None) as results:
        release = create_linkage_release(results)
        release.sections = release.sections[-2:]
        release.provisional, release.details = "2024 is provisional.", {"Publisher": "=1+1"}
        write_workbook(release, tmp_path / "book.xlsx")
    book = openpyxl.load_workbook(tmp_path / "book.xlsx")
    assert all("provisional" in sheet["A1"].value.lower() for sheet in book)
    assert {"2024 is provisional.", "Publisher: =1+1"} <= {row[0] for row in book["Cover"].values}


@pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on the path")
@pytest.mark.parametrize("width", [pytest.param(1280, marks=pytest.mark.slow), 360])
def test_the_report_is_accessible_and_fits(browser, export, width):  # noqa: F811
    address = (export / "linkage_report.html").as_uri()
    page = browser.new_page(viewport={"width": width, "height": 800}, offline=True)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(address)
    page.evaluate("document.querySelectorAll('details').forEach(table => table.open = true)")

    assert requests == [address]
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.evaluate(CUT_OFF_LABELS) == []
    figure_count = page.locator("figure").count()
    assert figure_count >= 8
    for part in ("svg:visible", "[role=img][aria-label]", "table"):
        assert page.locator(f"figure {part}").count() == figure_count
    violations = Axe().run(page).response["violations"]
    assert [(each["id"], each["nodes"][0]["html"]) for each in violations] == []
