"""No suppressed count can be recovered from all the exported tables together."""

import json
import shutil
from graphlib import TopologicalSorter

import duckdb
import pytest
from disclosure_audit import create_programme, read_export

from road_casualties.export.csv_files import write_csv
from road_casualties.export.linkage_report import create_linkage_release
from road_casualties.export.results import Results

NO_SECONDARY_SUPPRESSION = ("_is_primary or _is_secondary is true", "_is_primary")
NO_INHERITED_SUPPRESSION = ("_is_small is true or _is_inherited", "_is_small is true")
GROUPS = "linkage_quality.linkage_admission_groups"


def rebuild_models(connection, demo, roots, mutation=None):
    """Run the compiled SQL of each table downstream of the models `roots`, as dbt would."""
    nodes = json.loads((demo.database.parent / "target/manifest.json").read_text())["nodes"]
    parents = {key: node["depends_on"].get("nodes", []) for key, node in nodes.items()}
    outdated = {f"model.road_casualties.{root}" for root in roots}
    for key in TopologicalSorter(parents).static_order():
        if key.startswith("model.") and outdated & set(parents[key]):
            outdated.add(key)
            node = nodes[key]
            if node["language"] == "sql" and node["config"]["materialized"] == "table":
                sql = node["compiled_code"].replace(*mutation or ("", ""))
                connection.execute(f"create or replace table {node['relation_name']} as {sql}")


def audit(demo, directory, threshold=8, mutation=None, admission_filter=None):
    """Publish the demo again, and return the number of hidden cells and those that are pinned."""
    with duckdb.connect(shutil.copy(demo.database, directory), config={"threads": 1}) as connection:
        connection.execute(
            f"update settings.disclosure_settings set disclosure_suppress_below = {threshold}"
        )
        if admission_filter:
            connection.execute(f"delete from {GROUPS} where not ({admission_filter})")
            rebuild_models(connection, demo, ["linkage_admission_groups"], mutation)
        elif mutation:
            rebuild_models(connection, demo, ["disclosure_settings"], mutation)
        elif threshold != 8:
            # The demo's area is small, and would otherwise have no admission rates to audit.
            connection.execute(
                "update linkage.linkage_rate_scope set casualty_rate_null_reason = null"
            )
            rebuild_models(connection, demo, ["disclosure_settings", "linkage_rate_scope"])
        for table in create_linkage_release(Results(connection, None)).csv_tables:
            write_csv(table, directory / f"{table.name}.csv")
        programme = create_programme(connection)
    read_export(programme, directory)
    return programme.find_pinned_cells(threshold)


# A lower threshold shows as many of the demo's tables as a larger input would.
@pytest.mark.parametrize("threshold", [8, 3])
def test_no_suppressed_count_can_be_pinned(demo, tmp_path, threshold):
    hidden_count, pinned = audit(demo, tmp_path, threshold)
    assert hidden_count > 100
    assert pinned == []


def test_without_secondary_suppression_the_audit_pins_small_counts(demo, tmp_path):
    _, pinned = audit(demo, tmp_path, mutation=NO_SECONDARY_SUPPRESSION)
    assert ("admissions", "sex", "unknown") in pinned


@pytest.mark.slow
def test_with_each_table_protected_alone_the_audit_pins_counts(demo, tmp_path):
    _, pinned = audit(demo, tmp_path, mutation=NO_INHERITED_SUPPRESSION)
    assert ("band", "worst") in pinned


@pytest.mark.slow
@pytest.mark.parametrize(
    ("threshold", "admission_filter"),
    [
        *((threshold, None) for threshold in (2, 5, 12, 20)),
        (3, "traffic_status = 'traffic'"),
        (8, "traffic_status = 'traffic'"),
        (3, "hash(admission_id) % 2 = 0"),
        (8, "hash(admission_id) % 3 = 0"),
        (8, "hash(admission_id) % 25 = 0"),
    ],
)
def test_no_count_can_be_pinned_in_other_extracts(demo, tmp_path, threshold, admission_filter):
    _, pinned = audit(demo, tmp_path, threshold, admission_filter=admission_filter)
    assert not pinned, str(pinned)
