"""Bad input closes its own gate with one message, holds no record, and replaces no result."""

import json
import shutil

import pytest
from harness import DEMO, hash_tables, run_build, run_dbt
from resave import format_dates, load_table, save_table

from road_casualties.export.directory import write_export

PERSON, POSTCODE = "SIMSECRETPERSON", "QQ1 1QQ"


def copy_demo(tmp_path_factory):
    return shutil.copytree(DEMO, tmp_path_factory.mktemp("faults") / "data")


def edit_file(data, name, change, new_stem=None):
    path = next(data.glob(f"*/*{name}.*"))
    separator = "|" if path.suffix == ".txt" else ","
    save_table(change(load_table(path)), path.with_stem(new_stem or path.stem), sep=separator)


def read_dbt_output(built):
    directories = [built.database.parent / name for name in ("logs", "target")]
    paths = [path for directory in directories for path in directory.rglob("*") if path.is_file()]
    return built.output.encode() + b"".join(path.read_bytes() for path in paths)


def get_error_lines(built):
    return built.output.split("[ERROR]")[1].splitlines()


@pytest.fixture(scope="module")
def bad_stats19(tmp_path_factory, demo):
    data = copy_demo(tmp_path_factory)
    edit_file(data, "casualty-2021", lambda t: t.assign(Accident_Index="2.02E+12"))
    edit_file(data, "vehicle-2021", lambda t: t.assign(Vehicle_Type="77", Age_of_Driver=POSTCODE))
    edit_file(data, "collision-2021", lambda t: t.head(7).assign(Police_Force="1"), "revised")
    edit_file(data, "collision-2022", lambda t: t.head(0))
    edit_file(data, "vehicle-2023", lambda t: t.head(0))
    edit_file(
        data, "vehicle-2024", lambda t: t.assign(sex_of_driver="NA", engine_capacity_cc="2,000")
    )
    edit_file(data, "collision-2024", lambda t: t.assign(date="02/03/2024"))
    return run_build(data, data.parent, check=False, start_from=demo)


@pytest.mark.parametrize(
    ("file", "message"),
    [
        ("casualty-2021.csv, column collision_index", "keys into numbers such as 2.01E+12"),
        ("vehicle-2021.csv, column vehicle_type", "not in the stats19_codes seed"),
        ("vehicle-2021.csv, column age_of_driver", "cannot be read"),
        ("revised.csv and stats19/simulated-collision-2021.csv", "7 row(s) are given more than"),
        ("collision-2022.csv", "the file is empty"),
        ("vehicle-2022.csv", "have no collision (in 2022)"),
        ("collision-2023.csv", "have no vehicle (in 2023)"),
        ("collision-2021.csv", "have no casualty (in 2021)"),
        ("vehicle-2024.csv, column sex_of_driver", "have no value at all"),
        ("vehicle-2024.csv, column engine_capacity_cc", "either decimals or thousands"),
        ("collision-2024.csv, column date", "do not fall on their day_of_week"),
    ],
)
def test_each_stats19_fault_is_named_with_its_file(bad_stats19, file, message):
    assert any(file in line and message in line for line in get_error_lines(bad_stats19))


def test_a_closed_gate_leaves_every_result_as_it_was(bad_stats19, demo):
    assert not bad_stats19.succeeded
    assert hash_tables(bad_stats19) == hash_tables(demo)
    [status] = bad_stats19.query("from build_status").itertuples(index=False)
    assert (status.status, status.build_number, list(status.tables_from_builds)) == (
        "failed",
        2,
        [1],
    )


def test_a_selection_cannot_bypass_a_closed_gate(bad_stats19, demo, tmp_path):
    data = bad_stats19.database.parent / "data"
    arguments = ["--selector", "work"]
    built = run_build(data, tmp_path, args=arguments, start_from=bad_stats19, check=False)
    assert "stats19_gate, which is missing or out of date" in built.output
    assert hash_tables(built) == hash_tables(demo)


@pytest.fixture(scope="module")
def bad_linkage(tmp_path_factory, demo):
    """Faults in every linkage input, a new setting for work, and a schema's name for the file."""
    data = copy_demo(tmp_path_factory)
    edit_file(data, "casualty-homes-2024", lambda t: t.assign(casualty_postcode=PERSON))
    edit_file(data, "casualty-2023", lambda t: t.assign(age_of_casualty="NA"))
    edit_file(data, "apc-2021", lambda t: t.drop(columns=t.filter(like="DIAG")).assign(CAUSE="NA"))
    edit_file(data, "apc-2122", lambda t: t.assign(ADMIDATE="01/02/2022", ADMIMETH="27"))
    edit_file(data, "apc-2223", lambda t: t.assign(TOKEN_PERSON_ID="A REAL" + PERSON))
    edit_file(data, "apc-2324", lambda t: t.assign(HOMEADD=POSTCODE, CAUSE="V438"))
    edit_file(data, "apc-2425", lambda t: format_dates(t, "%y-%m-%d"))
    edit_file(
        data,
        "apc-2425",
        lambda t: t.assign(
            **dict.fromkeys(["STARTAGE", "ADMIAGE"], t.STARTAGE.where(t.ADMIDATE < "24"))
        ),
    )
    edit_file(data, "reference-links", lambda t: t.assign(casualty_reference=""))
    shutil.copy(demo.database, data.parent / "linkage.duckdb")
    environment = {"ROAD_CASUALTIES_DB": "linkage.duckdb"}
    return run_dbt(["build"], data, data.parent, {"work_first_year": 2023}, environment)


@pytest.mark.parametrize(
    ("file", "message"),
    [
        ("homes-2024.csv, column casualty_postcode", "cannot be read"),
        ("casualty-2023.csv, column age_of_casualty", "have no value at all"),
        ("apc-2021.txt, column cause", "have no value at all"),
        ("apc-2122.txt, column admidate", "are ambiguous"),
        ("apc-2122.txt, column admimeth", "not in the hes_codes seed"),
        ("apc-2223.txt", "are simulated, and the rest are real"),
        ("apc-2324.txt, column homeadd", "not in the postcode file"),
        ("apc-2324.txt, column cause", "not in the icd10_transport_codes seed"),
        ("apc-2425.txt, column admiage or startage or startage_calc", "have no value at all"),
        ("reference-links.csv", "part of a casualty key"),
    ],
)
def test_each_linkage_fault_is_named_with_its_file(bad_linkage, file, message):
    assert any(file in line and message in line for line in get_error_lines(bad_linkage))


def test_a_linkage_fault_blocks_neither_driving_for_work_nor_its_export(
    bad_linkage, demo, tmp_path
):
    [status] = bad_linkage.query("from build_status").itertuples(index=False)
    assert (status.status, status.failed_method) == ("failed", "linkage")
    assert list(status.tables_from_builds) == [1, 2]
    assert bad_linkage.query("from work_estimates").collision_year.min() == 2023
    assert hash_tables(bad_linkage)["admission_links"] == hash_tables(demo)["admission_links"]

    write_export(bad_linkage.database, tmp_path)
    page = (tmp_path / "report.html").read_text(encoding="utf-8").lower()
    assert "work_first_year (2023)" in page
    assert not any(word in page for word in ("linkage", "admission", "hospital"))


def test_an_error_comes_with_no_traceback_macro_stack_or_skipped_node(bad_stats19, bad_linkage):
    for built in (bad_stats19, bad_linkage):
        assert not [each for each in ("Traceback", "in macro", "SKIP ") if each in built.output]
        assert built.output.count("[ERROR]") == 1


def test_every_table_in_main_waits_for_the_stats19_gate(demo):
    manifest = json.loads((demo.database.parent / "target/manifest.json").read_text())
    downstream = ["model.road_casualties.stats19_gate"]
    for node in downstream:
        downstream += set(manifest["child_map"][node]) - set(downstream)
    marts = {
        key: node
        for key, node in manifest["nodes"].items()
        if node["resource_type"] == "model" and node["schema"] == "main"
    }
    assert marts.keys() - set(downstream) == set()
    # A view or table macro would change as soon as a table that it reads was replaced.
    unstored = [node for node in marts.values() if node["config"]["materialized"] != "table"]
    early = [node for key, node in manifest["nodes"].items() if key not in downstream]
    names = [f'"{node["schema"]}"."{node["name"]}"' for node in early]
    assert [name for node in unstored for name in names if name in node["compiled_code"]] == []


def test_no_value_from_a_record_reaches_a_message_log_or_artefact(bad_stats19, bad_linkage, demo):
    episode = load_table(DEMO / "hes/simulated-hes-apc-2122.txt").iloc[0]
    secrets = [PERSON, POSTCODE, episode.TOKEN_PERSON_ID, episode.EPIKEY, episode.HOMEADD]
    for built in (bad_stats19, bad_linkage, demo):
        output = read_dbt_output(built).replace(b" ", b"")
        assert [each for each in secrets if each.replace(" ", "").encode() in output] == []
