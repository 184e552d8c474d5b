"""A simulated trauma registry, written from the docs' example, links by both methods."""

import io
import re
import shutil

import pandas as pd
import pytest
from harness import DEMO, ROOT
from input_loader import load_file
from pandas.testing import assert_frame_equal

from benchmarks.replay import LINKAGE_DIRECTORIES, Replay

[EXAMPLE] = re.findall(
    r"```csv\n(record_id.*?)```", (ROOT / "docs/inputs.md").read_text(), re.DOTALL
)
TARGETS = ["admission_links", "learned_links", "record_flow", "selected_method"]
DIRECTORIES = LINKAGE_DIRECTORIES | {"staging", "records", "run_metadata"}
CASUALTY_KEY = ["collision_index", "vehicle_reference", "casualty_reference"]


@pytest.fixture(scope="module")
def registry(demo):
    """The demo's traffic admissions, as a registry would record them."""
    return demo.query("""
        select 'SIM-' || admission_id as record_id,
            strftime(admission_date, '%Y-%m-%d') as admission_date,
            age + 0.5 as age, ['M', 'F'][sex] as sex, postcode, home_lsoa as lsoa, road_user,
            array_to_string(injury_codes, ' ') as diagnoses, length_of_stay_days,
            if(has_died, 'yes', 'no') as has_died
        from linkage.linkage_admissions
        where traffic_status = 'traffic' and is_comparable and postcode is not null
        order by admission_row
    """)


@pytest.fixture
def link(demo, tmp_path, monkeypatch):
    def link_tables(tables, directories=(), extra_columns=None):
        for name in ("stats19", "postcodes", *directories):
            shutil.copytree(DEMO / name, tmp_path / name)
        (tmp_path / "health_records").mkdir()
        for index, table in enumerate(tables):
            table.to_csv(tmp_path / "health_records" / f"{index}.csv", index=False)
        monkeypatch.setenv("ROAD_CASUALTIES_DATA", str(tmp_path))
        replay = Replay(demo.database.parent, TARGETS, DIRECTORIES)
        replay.connection.execute(
            "update settings.input_settings set admission_extra_columns = ?", [extra_columns]
        )
        replay.run()
        return lambda sql: replay.connection.sql(sql).df()

    return link_tables


def get_outcomes(query):
    flow = query("select outcome, records from record_flow where kind = 'health_records'")
    return dict(flow.to_numpy())


def test_the_example_reads_without_a_fault(tmp_path):
    (tmp_path / "registry.csv").write_text(EXAMPLE)
    records, _ = load_file(tmp_path / "registry.csv")
    assert sorted((r["record_id"], r["sex"], r["postcode"]) for r in records) == [
        ("R0001", 2, "LS14AP"),
        ("R0002", 1, "BD11HY"),
    ]
    assert not any(r["unreadable_columns"] + r["unknown_code_columns"] for r in records)


def test_a_registry_alone_links_by_both_methods(registry, link):
    table = registry[pd.read_csv(io.StringIO(EXAMPLE)).columns].assign(Helmet="None")
    query = link([table], extra_columns="HELMET")
    truth = pd.read_csv(DEMO / "truth/links.csv", dtype={"admission_id": str})
    truth = truth.assign(admission_id="SIM-" + truth.admission_id)
    truth = truth[truth.admission_id.isin(table.record_id)]
    for relation in ("admission_links where is_linked", "learned_links"):
        links = query(f"from {relation}")
        correct_count = len(links.merge(truth, on=["admission_id", *CASUALTY_KEY]))
        assert correct_count > 0.9 * len(links), relation
        assert correct_count > 0.7 * len(truth), relation

    outcomes = get_outcomes(query)
    assert sum(outcomes.values()) == len(table)
    admissions = query("""
        select admission_id as record_id, road_user, length_of_stay_days, traffic_status,
            extra_columns['helmet'] as helmet
        from linkage.linkage_admissions order by record_id
    """)
    columns = ["record_id", "road_user", "length_of_stay_days"]
    expected = table.sort_values("record_id", ignore_index=True)[columns]
    assert_frame_equal(admissions[columns], expected, check_dtype=False)
    assert set(admissions.traffic_status) == {"traffic"} and set(admissions.helmet) == {"None"}


def test_a_person_in_both_sources_keeps_the_hes_admission(demo, registry, link):
    by_lsoa = registry.iloc[1::2].drop(columns="postcode").dropna(subset="lsoa")
    by_postcode = registry.iloc[::2].drop(columns="lsoa")
    # A registry dates a patient's arrival, which can be the day before admission.
    by_postcode["admission_date"] = pd.to_datetime(by_postcode.admission_date) - pd.Timedelta("1D")
    coded = pd.DataFrame(
        {
            "record_id": ["SIM1", "SIM2", "SIM3"],
            "diagnosis_1": ["S72.0", "S72.0", "J18.9"],
            "diagnosis_2": ["V13.4", "W19", None],
        }
    ).assign(admission_date="2023-06-15", age=119, sex="F", postcode=registry.postcode[0])
    query = link([by_postcode, by_lsoa, coded], ["hes"])
    assert get_outcomes(query) == {
        "also_in_hes": len(by_postcode) + len(by_lsoa),
        "cause_outside_cohort": 2,
        "no_candidates": 1,
    }
    hes_links = "select * exclude (is_simulated) from admission_links where admission_id <> 'SIM1'"
    assert_frame_equal(query(f"{hes_links} order by all"), demo.query(f"{hes_links} order by all"))
