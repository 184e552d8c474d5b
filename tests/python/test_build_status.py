"""A database never looks current when it is not, and the next build recovers."""

import json
import shutil
import subprocess

import duckdb
import pytest
from harness import DBT, DEMO, ROOT, Build, get_dbt_environment, hash_tables, run_build, run_dbt

from road_casualties.dbt_output import OUT_OF_MEMORY_MESSAGE
from road_casualties.project import copy_project


def get_status(built):
    return built.query("from build_status").status.item()


def list_main_tables(built):
    return set(built.query("from duckdb_tables() where schema_name = 'main'").table_name)


def test_a_whole_build_passes_and_says_that_it_is_simulated(demo):
    record = demo.query("from run_record").set_index("item").value
    assert get_status(demo) == "passed"
    assert (record.is_simulated, record.linkage_weight_version) == ("true", "dft_2026")
    assert record.duckdb == duckdb.__version__
    assert "This build holds simulated records" in demo.output


def test_real_data_is_not_called_simulated(gb_2017):
    record = gb_2017.query("from run_record").set_index("item").value
    assert (record.is_simulated, record.stats19, record.hes) == ("false", "real", "none")


def test_every_table_and_column_in_main_is_described(demo):
    undescribed = demo.query("""
        select table_name, comment from duckdb_tables() where schema_name = 'main'
        union all
        select table_name || '.' || column_name, comment from duckdb_columns()
        where schema_name = 'main' and not internal
    """)
    assert len(undescribed) > 100
    assert list(undescribed.table_name[undescribed.comment.fillna("") == ""]) == []


def test_no_table_in_main_holds_a_postcode_or_a_person_identifier(demo):
    with duckdb.connect(demo.database, read_only=True) as connection:
        connection.execute("""
            create temp table secrets as
            select unnest([postcode, person_id]) as secret from staging.stg_hes_episodes
            union select postcode from linkage.linkage_casualties
        """)

        def count_leaks(table):
            cells = f"unpivot (select replace(columns(*)::varchar, ' ', '') from {table}) on *"
            query = f"select count(*) from ({cells}) where value in (from secrets)"
            return connection.execute(query).fetchall()[0][0]

        assert count_leaks("linkage.linkage_casualties") > 0
        assert [table for table in list_main_tables(demo) if count_leaks(f'main."{table}"')] == []


def test_the_file_stands_alone_under_another_name(demo, tmp_path):
    with duckdb.connect(shutil.copy(demo.database, tmp_path / "moved.duckdb")) as connection:
        connection.execute("set enable_external_access = false")
        views = "select schema_name || '.' || view_name from duckdb_views() where not internal"
        for (view,) in connection.execute(views).fetchall():
            connection.execute(f"select * from {view} limit 1").fetchall()


@pytest.mark.slow
def test_a_killed_build_shows_it_and_a_rebuild_without_hes_keeps_no_links(demo, tmp_path):
    """The database also has the name of one of its schemas."""
    data = shutil.copytree(DEMO, tmp_path / "data", ignore=shutil.ignore_patterns("hes"))
    database = shutil.copy(demo.database, tmp_path / "staging.duckdb")
    name = {"ROAD_CASUALTIES_DB": str(database)}
    environment = get_dbt_environment(data, tmp_path, name)
    with subprocess.Popen(
        [DBT, "build"], cwd=ROOT, env=environment, stdout=subprocess.PIPE, text=True
    ) as process:
        next(line for line in process.stdout if "OK created" in line and "stats19_files" in line)
        process.kill()
    killed = Build(database, "", False)
    assert get_status(killed) == "running"
    assert hash_tables(killed) == hash_tables(demo)

    rebuilt = run_build(data, tmp_path, env=name)
    assert get_status(rebuilt) == "passed"
    assert rebuilt.query("from admission_links").empty
    assert len(rebuilt.query("from work_vehicles")) == len(demo.query("from work_vehicles"))
    assert "only linkage needs it, and there is no file of admissions" in rebuilt.output


def test_mistyped_settings_and_a_plain_seed_change_no_result(demo, tmp_path):
    settings = {"work_frist_year": 2022, "linkage_age_tolerance_years": "two"}
    limit = {"ROAD_CASUALTIES_MEMORY": "4"}
    built = run_build(DEMO, tmp_path, vars=settings, env=limit, start_from=demo, check=False)
    assert get_status(built) == "failed"
    for message in (
        "There is no setting named work_frist_year. Did you mean work_first_year?",
        "linkage_age_tolerance_years is 'two', but must be a whole number from 0 to 20.",
        "ROAD_CASUALTIES_MEMORY is '4', but must be a size with a unit, such as 4GB.",
    ):
        assert built.output.count(message) == 1
    assert not [each for each in ("Traceback", "in macro", "SKIP ") if each in built.output]

    assert get_status(run_dbt(["seed"], DEMO, tmp_path)) == "passed"
    assert hash_tables(built) == hash_tables(demo)


@pytest.mark.slow
def test_a_changed_file_is_never_read_by_its_old_header_and_a_retry_can_pass(demo, tmp_path):
    data = shutil.copytree(DEMO, tmp_path / "data")
    path = data / "hes/simulated-hes-apc-2122.txt"
    content = path.read_bytes()
    path.write_bytes(content.replace(b"ADMIDATE", b"X").replace(b"DISDATE", b"Y"))
    refused = run_build(data, tmp_path, "base_hes_episodes+", start_from=demo, check=False)
    assert "are not those that the database was built from" in refused.output

    failed = run_build(data, tmp_path, "linkage_files+", check=False)
    assert "has no column for: admidate" in failed.output
    assert "Traceback" not in failed.output
    path.write_bytes(content)
    retried = run_dbt(["retry"], data, tmp_path)
    assert get_status(retried) == "passed", retried.output
    assert hash_tables(retried) == hash_tables(demo)


@pytest.mark.slow
def test_lost_episodes_fail_the_row_accounting(demo, tmp_path):
    with duckdb.connect(shutil.copy(demo.database, tmp_path)) as connection:
        connection.execute("delete from staging.transport_hes_episodes where episode_order > 1")
    selection = "linkage_episodes+"
    built = run_build(DEMO, tmp_path, selection, check=False)
    assert "[ERROR]: in test every_input_row_has_an_outcome" in built.output
    assert get_status(built) == "failed"


def test_each_key_test_on_run_metadata_fails_on_a_repeated_row(demo, tmp_path):
    names = ["input_files", "input_problems", "record_flow", "run_record"]
    names += ["publication_input_files", "publication_run_record"]
    with duckdb.connect(shutil.copy(demo.database, tmp_path)) as connection:
        for name in names:
            connection.execute(f"insert into {name} from {name} limit 1")
    selection = [f"{name},test_name:unique_key" for name in names]
    built = run_dbt(["test", "--select", *selection], DEMO, tmp_path)
    assert [name for name in names if f"FAIL 1 unique_key_{name}_" not in built.output] == []


def test_running_out_of_memory_is_one_message(tmp_path):
    query = "select list(md5(i::varchar)) from range(10000000) as t(i)"
    built = run_dbt(
        ["show", "--inline", query], DEMO, tmp_path, env={"ROAD_CASUALTIES_MEMORY": "20MB"}
    )
    assert built.output.strip().endswith(OUT_OF_MEMORY_MESSAGE)


def test_a_database_held_by_a_viewer_is_explained(tmp_path):
    with duckdb.connect(tmp_path / "road_casualties.duckdb"):
        built = run_build(DEMO, tmp_path, check=False)
    assert not built.succeeded
    assert "If a viewer, notebook or another build has it open, close that" in built.output
    assert "Traceback" not in built.output


@pytest.mark.slow
def test_a_query_over_the_memory_limit_spills_beside_the_database(tmp_path):
    query = """
        select size, path from duckdb_temporary_files()
        where (select sum(n) from (
            select row_number() over (order by md5(i::varchar)) as n from range(3000000) as t(i)
        )) > 0
    """
    limits = {"ROAD_CASUALTIES_MEMORY": "64MB", "ROAD_CASUALTIES_THREADS": "2"}
    done = subprocess.run(
        [DBT, "show", "--output", "json", "--inline", query],
        cwd=ROOT,
        env=get_dbt_environment(DEMO, tmp_path, limits),
        capture_output=True,
        text=True,
    )
    assert f"{tmp_path}/road_casualties.duckdb.tmp/" in done.stdout, done.stdout


@pytest.mark.slow
def test_by_default_duckdb_leaves_half_of_its_usual_memory_to_python(tmp_path):
    query = "select parse_formatted_bytes(current_setting('memory_limit')) as bytes"
    command = [DBT, "--quiet", "show", "--output", "json", "--inline", query]
    environment = get_dbt_environment(DEMO, tmp_path)
    environment.pop("ROAD_CASUALTIES_MEMORY", None)
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, check=True)
    [(usual,)] = duckdb.sql(query).fetchall()
    assert json.loads(done.stdout)["show"] == [{"bytes": pytest.approx(usual / 2, rel=0.1)}]


def test_git_ignores_real_data_and_databases():
    if not (ROOT / ".git").exists():
        pytest.skip("not a git checkout")
    private = ["data/real/hes/2019.txt", "road_casualties.duckdb", "x.duckdb.tmp/spill", "logs/a"]
    command = ["git", "check-ignore", "--no-index", *private, "data/demo/hes/a.txt"]
    assert (
        subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout.split() == private
    )


@pytest.mark.parametrize(
    ("selector", "settings"),
    [("linkage", {"linkage_lowest_linked_band": "best"}), ("work", {"work_first_year": 2023})],
)
def test_a_method_reruns_with_new_settings_and_without_its_files(
    demo, tmp_path, selector, settings
):
    arguments = ["--selector", selector]
    built = run_build(tmp_path / "gone", tmp_path, vars=settings, start_from=demo, args=arguments)
    [(name, value)] = settings.items()
    assert get_status(built) == "passed"
    assert built.query("from run_record").set_index("item").value[name] == str(value)
    flow = "from record_flow order by all"
    assert not built.query(flow).equals(demo.query(flow))


@pytest.mark.slow
def test_a_short_rerun_equals_a_fresh_build_and_spares_the_users_own_model(demo, tmp_path):
    copy_project(tmp_path)
    for seed, old, new in [
        ("linkage_weights", "1.29", "0.29"),
        ("work_vehicle_types", "false,true", "true,true"),
    ]:
        path = tmp_path / "seeds" / "method" / f"{seed}.csv"
        path.write_text(path.read_text().replace(old, new))
    (tmp_path / "models/history.sql").write_text(
        "{{ config(materialized='incremental', full_refresh=false) }}"
        "select count(*) as links from {{ ref('admission_links') }}"
    )
    project, rerun_directory = ["--project-dir", tmp_path], tmp_path / "rerun"
    rerun_directory.mkdir()
    with duckdb.connect(shutil.copy(demo.database, rerun_directory)) as connection:
        connection.execute("create table history as select 7::bigint as links")
    for selector in ("weights", "work_records"):
        rerun = run_build(
            tmp_path / "gone", rerun_directory, args=[*project, "--selector", selector]
        )
    fresh = run_build(DEMO, tmp_path / "fresh", args=[*project, "--selector", "records"])

    actual, expected, original = map(hash_tables, (rerun, fresh, demo))
    for table in ("admission_links", "work_casualties"):
        assert original[table] != actual[table] == expected[table]
    assert get_status(rerun) == "incomplete"
    assert actual["work_bridge"] == original["work_bridge"]
    assert list(rerun.query("from history").links) == [7]
