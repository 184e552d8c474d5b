"""Download, build and export from a built wheel, in an empty directory, with awkward labels.

The wheel is unpacked ahead of the checkout on the import path. Its dependencies are this
environment's, which keeps the test quick and offline.
"""

import csv
import io
import os
import subprocess
import sys
import zipfile
from types import SimpleNamespace

import openpyxl
import pytest
from export_scan import csv_rows
from file_server import serve_files
from harness import DEMO, ROOT
from hatchling.builders.wheel import WheelBuilder

# Area codes are read in upper case.
SCRIPT = "<SCRIPT>ALERT(1)</SCRIPT>"
LABELS = ["=1+1", SCRIPT, "{=1+1}", "@A'); DROP TABLE X; --", "[A](B) $$C$$", "***"]


def add_labels(collisions):
    rows = list(csv.DictReader(io.StringIO(collisions)))
    for index, row in enumerate(rows[: 20 * len(LABELS)]):
        row["local_authority_ons_district"] = LABELS[index % len(LABELS)]
        row["local_authority_district"] = "-1"
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]))
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def get_modification_times(directory):
    return {path: path.stat().st_mtime_ns for path in directory.rglob("*")}


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    root = tmp_path_factory.mktemp("installed")
    site, home = root / "site packages", root / "an empty directory"
    home.mkdir()
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(root), versions=["standard"])
    zipfile.ZipFile(wheel).extractall(site)
    env = {name: value for name, value in os.environ.items() if "ROAD_CASUALTIES" not in name}
    env |= {"PYTHONPATH": str(site), "PYTHONDONTWRITEBYTECODE": "1", "no_proxy": "127.0.0.1"}

    def run(*arguments, fails=False):
        command = [sys.executable, "-m", "road_casualties", *arguments]
        done = subprocess.run(command, cwd=home, env=env, capture_output=True, text=True)
        assert bool(done.returncode) == fails, done.stdout + done.stderr
        return done.stdout + done.stderr

    files = {}
    for table in ("collision", "vehicle", "casualty"):
        text = (DEMO / "stats19" / f"simulated-{table}-2024.csv").read_text(encoding="utf-8")
        text = add_labels(text) if table == "collision" else text
        files[f"dft-road-casualty-statistics-{table}-2024.csv"] = text.encode()
    before = get_modification_times(site)
    with serve_files(files) as server:
        run("download", "--years", "2024", "--base-url", server.url)
    downloaded = home / "data/dft/stats19/dft-road-casualty-statistics-vehicle-2024.csv"
    downloaded.rename(downloaded.with_name("=1+1 & {{ 1 }}.csv"))
    summary = run("build")
    run("export")
    return SimpleNamespace(run=run, home=home, site=site, before=before, summary=summary)


def test_the_wheels_own_project_is_built_and_nothing_is_written_beside_it(installed):
    [log] = installed.home.glob(".road-casualties/*/dbt.log")
    assert str(installed.site / "road_casualties" / "dbt_project") in log.read_text()
    assert get_modification_times(installed.site) == installed.before


def test_the_build_ends_with_a_summary_of_what_it_read(installed):
    assert f"Read 3 file(s) from {installed.home / 'data/dft'}." in installed.summary
    assert "This build holds simulated records" in installed.summary


def test_without_hospital_records_nothing_speaks_of_linkage(installed):
    export = installed.home / "export"
    page = (export / "report.html").read_text(encoding="utf-8").lower()
    assert "main points" in page
    assert not any(word in page for word in ("linkage", "admission", "hospital"))
    assert not list(export.glob("csv/linkage*"))


def test_init_copies_a_whole_project_and_never_overwrites_one(installed):
    installed.run("init", "mine")
    copy = installed.home / "mine"
    for directory in ("models", "python_models", "macros", "seeds", "data/demo"):
        originals = [p for p in (ROOT / directory).rglob("*.*") if "__pycache__" not in p.parts]
        assert all((copy / p.relative_to(ROOT)).read_bytes() == p.read_bytes() for p in originals)
    (copy / "dbt_project.yml").write_text("edited")
    assert "already exists" in installed.run("init", "mine", fails=True)
    assert (copy / "dbt_project.yml").read_text() == "edited"


def assert_all_is_text(export):
    """Returns the text of the workbook's cells and of the CSV files' cells."""
    page = (export / "report.html").read_text(encoding="utf-8")
    assert "<script" not in page.lower()
    book = openpyxl.load_workbook(export / "tables.xlsx")
    cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row]
    assert not [cell for cell in cells if cell.data_type == "f"]
    assert not [cell for cell in cells if cell.hyperlink and cell.parent.title != "Contents"]
    fields = {field for path in export.rglob("*.csv") for row in csv_rows(path) for field in row}
    assert not [field for field in fields if field.startswith(("=", "@", "+"))]
    return {str(cell.value).replace("\N{WORD JOINER}", "") for cell in cells}, fields


def test_labels_in_the_input_stay_text_in_every_output(installed):
    cells, fields = assert_all_is_text(installed.home / "export")
    assert "stats19/=1+1 & {{ 1 }}.csv" in cells & fields
    # An unknown area code is placed by its coordinates, so it never becomes an area's name.
    assert not [text for text in cells | fields if text.lstrip("'") in LABELS]
