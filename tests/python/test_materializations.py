"""The materializations that replace dbt's, in a small project of their own."""

import shutil

import duckdb
import pytest
import yaml
from harness import ROOT, run_dbt

MODELS = {
    "valid": "select 'it''s' as label, 1 as code -- a comment",
    "wrong_type": "select 1.5 as code, 'a' as label",
    "extra_column": "select 1 as code, 'a' as label, 2 as extra",
    "missing_column": "select 1 as code",
    "repeated_key": "select 1 as code, unnest(['a', 'a']) as label",
    "null_keys": "select null::integer as code, unnest(['a', 'a']) as label",
    "failing_query": "select error('stop')::integer as code, 'a' as label",
}
PYTHON_MODEL = """
def model(dbt, session):
    dbt.config(contract={"enforced": False}, post_hook="insert into in_python values (2)")
    return dbt.ref("valid").select("code").df()
"""
COLUMNS = [
    {"name": "code", "data_type": "integer", "description": "The code's text."},
    {"name": "label", "data_type": "varchar"},
]
PROPERTIES = {"columns": COLUMNS, "constraints": [{"type": "unique", "columns": ["code", "label"]}]}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = tmp_path_factory.mktemp("project") / "a [bracketed] name"
    shutil.copytree(ROOT / "macros/duckdb/materializations", project / "macros")
    shutil.copy(ROOT / "macros/duckdb/quote_literal.sql", project / "macros")
    config = {"+materialized": "table", "+contract": {"enforced": True}}
    files = {
        "dbt_project.yml": {
            "name": "small",
            "profile": "road_casualties",
            "flags": {"send_anonymous_usage_stats": False},
            "models": config | {"+persist_docs": {"columns": True}},
            "seeds": {"+column_types": {"code": "varchar", "size": "integer"}},
        },
        "models/models.yml": {"models": [{"name": name, **PROPERTIES} for name in MODELS]},
    }
    files = {name: yaml.safe_dump(content) for name, content in files.items()}
    files |= {f"models/{name}.sql": sql for name, sql in MODELS.items()}
    files["models/in_python.py"] = PYTHON_MODEL
    files["seeds/codes.csv"] = '\ufeffsize,code\r\n1,007\r\n,"a,b"\r\n'
    for name, text in files.items():
        (project / name).parent.mkdir(exist_ok=True)
        (project / name).write_text(text, encoding="utf-8", newline="")
    with duckdb.connect(project / "road_casualties.duckdb") as connection:
        for name in [*MODELS, "in_python"]:
            connection.sql(f"create table {name} as select 'earlier' as label")
    return run_dbt(["build", "--project-dir", project], "data/demo", project)


def test_a_table_has_its_contracts_order_and_descriptions(built):
    assert built.query("from valid").to_numpy().tolist() == [[1, "it's"]]
    comments = built.query("from duckdb_columns() where table_name = 'valid'")["comment"]
    assert comments[0] == "The code's text."


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("wrong_type", "code is DECIMAL(2,1), but its contract says INTEGER"),
        ("extra_column", "extra is INTEGER, but its contract says nothing of it"),
        ("missing_column", '"label"'),
        ("repeated_key", "Two rows have the same code, label"),
        ("failing_query", "stop"),
    ],
)
def test_a_failed_model_leaves_its_earlier_table(built, name, message):
    assert message in built.output
    assert built.query(f"from {name}").to_numpy().tolist() == [["earlier"]]


def test_null_keys_meet_a_unique_constraint(built):
    assert built.query("from null_keys")["label"].tolist() == ["a", "a"]


def test_a_seed_saved_by_a_spreadsheet_keeps_its_declared_types(built):
    rows = built.query("select code, coalesce(size, -1) from codes order by all")
    assert rows.to_numpy().tolist() == [["007", 1], ["a,b", -1]]


def test_a_python_model_replaces_its_earlier_table_and_runs_its_hook(built):
    assert built.query("from in_python order by code")["code"].tolist() == [1, 2]
