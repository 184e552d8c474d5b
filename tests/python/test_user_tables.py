"""A model that a user adds to the publication layer is protected and exported, or left out."""

import re
import shlex
import shutil

import duckdb
import openpyxl
import pandas as pd
import pytest
from harness import DEMO, ROOT, run_build

from road_casualties.export import charts
from road_casualties.export.database import open_results
from road_casualties.export.directory import write_export
from road_casualties.export.user_tables import read_user_tables
from road_casualties.project import copy_project

RECIPE = (ROOT / "docs/disclosure.md").read_text().split("## Publishing another table")[1]
NAME = "publication_admissions_by_month"


@pytest.fixture(scope="module")
def recipe_build(demo, tmp_path_factory):
    """The docs' model and build command, beside one model that skips protection."""
    directory = tmp_path_factory.mktemp("recipe")
    project = directory / "project"
    copy_project(project)
    path = project / re.search(r"`(models/\S+\.sql)`", RECIPE)[1]
    path.write_text(re.search(r"```sql\n(.*?)```", RECIPE, re.DOTALL)[1])
    path.with_name("exact_counts.sql").write_text(
        "{{ config(contract={'enforced': false}) }} from {{ ref('linkage_rates') }}"
    )
    build_command, export_command = re.search(r"(?s)```sh\n(.*?)\n```", RECIPE)[1].splitlines()
    assert export_command == "road-casualties export"
    program, command, *arguments = shlex.split(build_command)
    assert (program, command) == ("dbt", "build")
    return run_build(DEMO, directory, start_from=demo, args=[*arguments, "--project-dir", project])


def test_the_recipe_exports_a_protected_table_and_no_unprotected_one(
    recipe_build, tmp_path, monkeypatch
):
    monkeypatch.setattr(charts, "to_svg", lambda chart, width: "")  # No chart is checked here.
    messages = write_export(recipe_build.database, tmp_path)
    exported = pd.read_csv(tmp_path / "csv" / f"{NAME}.csv").set_index("category_order")
    exact = recipe_build.query("""
        select admission_month, count(*) as admissions from admission_details
        where is_in_rates group by all order by all
    """)
    assert exported.admissions.tolist() == [(count + 2) // 5 * 5 for count in exact.admissions]
    assert exported.category[1] == "January"
    assert "January" in (tmp_path / "linkage_report.html").read_text(encoding="utf-8")
    assert any(NAME in s.tables for s in openpyxl.load_workbook(tmp_path / "linkage_tables.xlsx"))
    assert f"csv/{NAME}.csv" in (tmp_path / "contents.csv").read_text(encoding="utf-8")

    assert "exact_counts was NOT exported: it does not call the macro protected" in messages[-1]
    assert not list(tmp_path.rglob("*exact_counts*"))


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ("* replace (admissions + 1 as admissions)", "column admissions holds a count"),
        ("* replace (5 as admissions)", "column admissions holds a count"),
        ("* replace (true as is_suppressed)", "column admissions holds a count"),
        ("*, 2024 as year", "cast it to varchar"),
        ("* replace (linked / (admissions + 1) as linkage_rate)", "is not the share_of"),
        ("*, 15.5 as mean_stay", "is not the share_of"),
        ("*, [3] as counts", "is not text, a boolean or a number"),
        ("* exclude (is_suppressed)", "lacks the column is_suppressed"),
        ("* replace ('sex' as dimension, 'female' as category)", "publication_linkage_rates"),
    ],
)
def test_a_table_that_undoes_its_protection_is_left_out(recipe_build, tmp_path, columns, expected):
    database = shutil.copy(recipe_build.database, tmp_path)
    with duckdb.connect(database) as connection:
        connection.execute(f"create or replace table {NAME} as select {columns} from {NAME}")
    with open_results(tmp_path / recipe_build.database.name, None) as results:
        tables, warnings = read_user_tables(results)
    assert tables == []
    assert expected in warnings[-1]


def test_the_table_of_a_deleted_model_is_not_exported(demo, tmp_path):
    with duckdb.connect(shutil.copy(demo.database, tmp_path)) as connection:
        connection.execute("create table publication_deleted as from publication_linkage_rates")
    with open_results(tmp_path / demo.database.name, None) as results:
        assert read_user_tables(results) == ([], [])
