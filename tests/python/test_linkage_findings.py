"""The findings of the demo, against its simulated truth and against calculations in pandas."""

import re

import pandas as pd
import pytest
from harness import DEMO, ROOT

from benchmarks.replay import LINKAGE_DIRECTORIES, Replay
from road_casualties.linkage.clinical_map import read_map

KEY = ["collision_index", "vehicle_reference", "casualty_reference"]
PAGE = (ROOT / "docs" / "linkage-findings.md").read_text()


@pytest.fixture(scope="module")
def details(demo):
    return demo.query("from admission_details")


@pytest.fixture(scope="module")
def true_links():
    return pd.read_csv(DEMO / "truth" / "links.csv", dtype={"admission_id": str})


def test_each_documented_query_gives_rows(demo):
    queries = re.findall(r"```sql\n(.*?)```", PAGE, re.DOTALL)
    assert len(queries) >= 5
    assert [query for query in queries if demo.query(query).empty] == []


def test_the_documented_map_is_read(tmp_path):
    [example] = re.findall(r"```csv\n(.*?)```", PAGE, re.DOTALL)
    (path := tmp_path / "map.csv").write_text(example)
    assert ("S224", 2, 2, 3) in read_map(path)


def test_details_have_every_admission_and_the_casualty_of_each_link(demo, details):
    expected = demo.query("from admission_links").set_index("admission_id").sort_index()
    actual = details.set_index("admission_id").sort_index()
    assert actual.is_linked.equals(expected.is_linked)
    assert actual[actual.is_linked][KEY].equals(expected[expected.is_linked][KEY])
    assert actual[~actual.is_linked][[*KEY, "police_severity"]].isna().all(axis=None)
    assert actual[actual.is_linked].collision_work_probability.notna().all()
    assert set(actual.imd_decile.dropna()) == set(range(1, 11))


def test_details_hold_no_postcode_lsoa_person_or_day(details):
    text = details.drop(columns="injury_codes").to_csv()
    assert not re.search(r"[A-Z]\d ?\d[A-Z]{2}\b|E01\d{6}|SIM\d{20}|\d{4}-\d\d-\d\d", text)


def test_mais_is_the_highest_ais_over_all_the_episodes_of_a_spell(details):
    episodes = pd.concat(pd.read_csv(path, sep="|", dtype=str) for path in DEMO.glob("hes/*"))
    ais = pd.read_csv(ROOT / "seeds/method/icd10_injury_severities.csv").set_index("code").ais
    codes = episodes.set_index("PROVSPNOPS").filter(like="DIAG_").stack().dropna()
    scores = codes.map(ais).fillna(codes.str[:3].map(ais)).groupby("PROVSPNOPS").max()
    spell_ids = details.admission_id.map(episodes.set_index("EPIKEY").PROVSPNOPS)
    assert details.mais.fillna(0).tolist() == spell_ids.map(scores).fillna(0).tolist()
    assert details.mais.nunique() == 4


def test_each_measure_of_police_severity_divides_up_the_links(demo, details):
    outcomes = demo.query("from police_severity_outcomes")
    linked = details.query("is_linked and is_in_rates")
    totals = outcomes.groupby(["dimension", "measure"]).admissions.sum()
    assert totals.tolist() == [len(linked)] * 12
    slight = outcomes.query("dimension == 'all' and police_severity == 'slight'")
    shares = slight.set_index("outcome").share
    expected = linked.query("police_severity == 'slight'")
    assert shares["3_or_more"] == pytest.approx(expected.is_mais3_plus.mean())
    assert shares["low"] + shares["high_only"] == pytest.approx(expected.is_mais3_plus_high.mean())


def test_unrecorded_admissions_are_near_the_truth_where_unlinked_ones_are_not(
    demo, details, true_links
):
    unrecorded = details[details.is_in_rates & ~details.admission_id.isin(true_links.admission_id)]
    total = demo.query("from unrecorded_admissions where dimension = 'all'").iloc[0]
    assert total.estimate == pytest.approx(len(unrecorded), rel=0.05)
    assert total.lower <= len(unrecorded) <= total.upper < total.admissions - total.linked
    assert total.mais3_plus_lower <= unrecorded.is_mais3_plus.sum() <= total.mais3_plus_upper


def test_unrecorded_admissions_count_the_groups_of_the_linkage_rates(demo):
    both = demo.query("""
        select findings.admissions = rates.admissions and findings.linked = rates.linked as is_equal
        from unrecorded_admissions as findings
        left join linkage_rates as rates using (dimension, category)
        where dimension != 'imd_decile'""")
    assert len(both) > 30 and both.is_equal.fillna(False).all()


def test_the_admission_rate_of_slight_casualties_is_near_the_truth(demo, true_links):
    slight = demo.query("from casualty_links where casualty_severity = 3")
    expected_rate = len(slight.merge(true_links, on=KEY)) / len(slight)
    row = demo.query("from casualty_admission_rates where category = 'slight'").iloc[0]
    assert row.casualties == len(slight)
    assert row.rate == pytest.approx(expected_rate, rel=0.1)
    assert row.linked_casualties / row.casualties < row.lower <= expected_rate <= row.upper


def test_the_interval_of_work_admissions_holds_the_true_count(demo, details):
    journeys = pd.read_csv(DEMO / "truth" / "journeys.csv")
    is_work = journeys.groupby("collision_index").is_work_after_rules.any()
    true_count = details.query("is_linked and is_in_rates").collision_index.map(is_work).sum()
    total = demo.query("from work_admissions where dimension = 'all'").iloc[0]
    assert total.work_admissions_lower <= true_count <= total.work_admissions_upper
    assert total.work_admissions_upper < 1.2 * total.work_admissions


def test_absent_diagnoses_stays_and_deaths_give_no_clinical_figure(demo):
    targets = ["police_severity_outcomes", "unrecorded_admissions"]
    replay = Replay(demo.database.parent, targets, LINKAGE_DIRECTORIES)
    replay.connection.execute("""
        update staging.stg_hes_episodes set injury_codes = null, spell_duration = null,
            discharge_date = null, discharge_method = null""")
    replay.run()
    outcomes = replay.connection.sql("from police_severity_outcomes").df()
    assert set(outcomes.outcome) == {"indeterminate", "unknown"}
    total = replay.connection.sql("from unrecorded_admissions where dimension = 'all'").df()
    assert total.filter(like="mais3_plus").isna().all(axis=None)
    assert total.estimate.item() > 0
    assert total.mais_indeterminate_admissions.item() == total.admissions.item()
