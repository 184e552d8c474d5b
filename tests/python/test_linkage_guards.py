"""Each guard of the linkage fails on a database that has the fault it guards against."""

import json
import shutil

import duckdb
import pytest


@pytest.fixture(scope="module")
def nodes(demo):
    manifest = json.loads((demo.database.parent / "target" / "manifest.json").read_text())
    return {node["name"]: node for node in manifest["nodes"].values()}


@pytest.fixture(scope="module")
def count_rows(demo, tmp_path_factory):
    """Return a function that counts a node's rows after some SQL, which it then rolls back."""
    copy = shutil.copy(demo.database, tmp_path_factory.mktemp("guards"))
    with duckdb.connect(copy) as connection:

        def count(node, fault=None):
            connection.begin()
            try:
                if fault:
                    connection.execute(fault)
                return len(connection.sql(node["compiled_code"]).fetchall())
            finally:
                connection.rollback()

        yield count


KERNEL, SMALL_COUNT = "linkage_kernel_agrees_with_plain_sql", "publication_holds_no_small_count"


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        (KERNEL, "update linkage.linkage_best_pairs set score = score + 1 where score > 1700"),
        (KERNEL, "delete from linkage.linkage_scored_links where score > 17"),
        (KERNEL, "update linkage.linkage_casualties set sex = 3 - sex"),
        (SMALL_COUNT, "update publication_linkage_rates set linked = 5 where dimension = 'all'"),
        (SMALL_COUNT, "update publication_linkage_rates set admissions = 10 where is_suppressed"),
        (SMALL_COUNT, "update linkage_rates set linked = admissions - 3 where dimension = 'all'"),
        (SMALL_COUNT, "update publication_linkage_bands set admissions = 101"),
        (SMALL_COUNT, "update publication_linkage_scores set admissions = 3"),
        (SMALL_COUNT, "update publication_missed_links set lower = 5"),
        (SMALL_COUNT, "update publication_record_flow set records = 3"),
    ],
)
def test_a_data_test_fails_on_its_fault(nodes, count_rows, name, fault):
    assert count_rows(nodes[name], fault) > 0


def test_a_misspelt_area_stops_the_build(nodes, count_rows):
    fault = "update settings.linkage_settings set linkage_hospital_areas = 'Kent, Yorkshire'"
    with pytest.raises(duckdb.Error, match='linkage_hospital_areas holds "Yorkshire"'):
        count_rows(nodes["linkage_area_coverage"], fault)


def test_conflicting_reference_links_stop_the_build(nodes, count_rows):
    model = nodes["linkage_reference"]
    conflicting = """(
        select '1' as admission_id, 'a' as collision_index, 1 as vehicle_reference,
            range as casualty_reference, false as is_review from range(2))"""
    sql = model["compiled_code"].replace(nodes["stg_reference_links"]["relation_name"], conflicting)
    with pytest.raises(duckdb.Error, match="link one admission to different casualties"):
        count_rows({"compiled_code": sql})


def test_every_linkage_mart_has_a_key_test_that_fails_on_a_duplicate(demo, nodes, count_rows):
    tables = demo.query("""
        select table_name, estimated_size from duckdb_tables()
        where schema_name = 'main' and regexp_matches(table_name, 'link|learned|work_admissions')
    """)
    assert len(tables) > 20
    for table, row_count in tables.itertuples(index=False):
        # test_materializations.py shows that this constraint fails on a duplicate.
        if any(constraint["type"] == "unique" for constraint in nodes[table]["constraints"]):
            continue
        key_tests = [
            node
            for node in nodes.values()
            if node.get("attached_node") == f"model.road_casualties.{table}"
            if node["name"].startswith("unique_key")
        ]
        assert key_tests, table
        if row_count:
            assert count_rows(key_tests[0], f"insert into {table} from {table}") > 0, table
