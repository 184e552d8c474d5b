"""The quality tables, against calculations made another way."""

import shutil

import duckdb
import numpy as np
import pandas as pd
import pytest
from harness import DEMO, ROOT, run_build
from linkage_inputs import HOME, make_admission, make_casualty, write_inputs

from benchmarks.linkage_accuracy import measure_published_linkage
from road_casualties.errors import UserError
from road_casualties.linkage.propensity import fit_terms
from road_casualties.linkage.review import write_sheet

SAMPLE_SHEET = ROOT / "tests/python/samples/review_sheet_version_1.csv"
KEY = ["collision_index", "vehicle_reference", "casualty_reference"]


@pytest.fixture(scope="module")
def traffic(demo):
    return demo.query("""
        from admission_links
        where traffic_status = 'traffic' and outcome != 'outside_police_dates'""")


def test_every_dimension_divides_up_the_traffic_admissions(demo, traffic):
    totals = demo.query("from linkage_rates").groupby("dimension")[["admissions", "linked"]].sum()
    assert len(totals) == 10
    assert totals.drop_duplicates().to_numpy().tolist() == [[len(traffic), traffic.is_linked.sum()]]


def test_rates_by_length_of_stay_stand_beside_dfts(demo, traffic):
    rates = demo.query("from linkage_rates where dimension = 'length_of_stay'")
    rates = rates.set_index("category")
    stay = traffic.length_of_stay_days
    for category, group, dft in [("0", stay == 0, 0.36), ("28_or_more", stay >= 28, 0.65)]:
        assert rates.linkage_rate[category] == pytest.approx(traffic[group].is_linked.mean())
        assert rates.dft_linkage_rate[category] == dft


def test_bands_scores_agreement_and_thresholds_count_the_same_links(demo, traffic):
    bands = demo.query("from linkage_band_counts where period = 'all' order by band_order")
    counted = traffic.confidence_band.value_counts().reindex(bands.confidence_band, fill_value=0)
    assert bands.links.tolist() == counted.tolist()
    kept = demo.query("from linkage_sensitivity where dimension = 'all' order by lowest_band_order")
    assert kept.linked.tolist() == counted[::-1].cumsum()[::-1].tolist()
    scores = demo.query("from linkage_score_distribution where measure = 'score' and up_to = 17")
    assert scores.admissions.item() == traffic.score.between(16, 17, "right").sum()
    agreement = demo.query("from linkage_agreement").set_index(["dimension", "category"]).links
    assert agreement["postcode_edits", "0"] == (traffic.query("is_linked").postcode_score > 9).sum()


def test_standardised_difference_and_weighted_mean_follow_their_definitions(demo, traffic):
    row = demo.query("from linkage_balance where dimension = 'injury_diagnoses'").iloc[0]
    unlinked, linked = (group.injury_count for _, group in traffic.groupby("is_linked"))
    spread = np.sqrt((linked.var(ddof=0) + unlinked.var(ddof=0)) / 2)
    assert row.standardised_difference == pytest.approx((linked.mean() - unlinked.mean()) / spread)
    weighted = traffic.merge(demo.query("from linkage_inverse_weights"), on="admission_id")
    mean = np.average(weighted.injury_count, weights=weighted.weight)
    assert row.weighted_linked_mean == pytest.approx(mean)
    assert abs(mean - traffic.injury_count.mean()) < abs(linked.mean() - row.overall_mean)


def test_propensity_terms_recover_each_groups_linkage_rate():
    cells = pd.DataFrame(
        [
            ("long", True, 8000),
            ("long", False, 2000),
            ("short", True, 2500),
            ("short", False, 7500),
        ],
        columns=["stay", "is_linked", "admissions"],
    )
    terms = fit_terms(cells).to_pandas().set_index("category").log_odds
    probabilities = 1 / (1 + np.exp(-(terms[["long", "short"]] + terms["all"])))
    assert probabilities.tolist() == pytest.approx([0.8, 0.25], abs=1e-3)


def test_derived_weights_are_log_ratios_and_the_sweep_holds_the_current_links(demo):
    reference = pd.read_csv(next((DEMO / "reference_links").iterdir()), dtype=str)
    pairs = demo.query("""
        select admission_id, columns('collision_index|_reference')::varchar, a.age = c.age as agrees
        from linkage.linkage_admissions as a join linkage.linkage_casualties as c
        on a.sex = c.sex and abs(a.age - c.age) <= 2 and admission_date - collision_date in (0, 1)
        where is_comparable""")
    pairs = pairs.merge(reference, on="admission_id", suffixes=("", "_true"))
    is_match = (pairs[KEY] == pairs[[f"{name}_true" for name in KEY]].to_numpy()).all(axis=1)
    m, u = (
        (side.sum() + 0.5) / (len(side) + 1)
        for side in (pairs.agrees[is_match], pairs.agrees[~is_match])
    )
    derived = demo.query("from linkage_derived_weights where part = 'age' order by level")
    assert derived.weight.tolist() == pytest.approx(np.log2([(1 - m) / (1 - u), m / u]), abs=0.005)

    current = demo.query("from linkage_threshold_sweep where is_current")
    compared = demo.query("from linkage_reference_comparison").set_index("measure").records
    assert current.agreeing_links.item() == compared.same_casualty > 0
    assert (
        current.missed_links.item() == compared.only_reference_linked + compared.different_casualty
    )


def test_the_false_link_interval_holds_the_true_count(demo):
    overall = measure_published_linkage(demo.database, DEMO)[0].iloc[0]
    assert overall.lower <= overall.false_links <= overall.upper < 0.05 * overall.accepted


@pytest.fixture(scope="module")
def reviewed(tmp_path_factory):
    """Admissions 1 to 4 have one clear link each. Admission 5 ties between twins in one car.

    Admission 7's only candidate has another postcode, and is rejected.
    """
    directory = tmp_path_factory.mktemp("reviewed")
    casualties = [make_casualty(n, age_of_casualty=10 * n) for n in range(1, 6)]
    casualties.append(make_casualty(5, age_of_casualty=50, casualty_reference=2))
    # A week on, a neighbour with no postcode is a chance match for admission 6.
    casualties.append(
        make_casualty(6, age_of_casualty=60, date="22/06/2017", casualty_postcode=None)
    )
    casualties.append(make_casualty(7, age_of_casualty=70, casualty_postcode="XY9 8ZZ"))
    admissions = [make_admission(n, STARTAGE=10 * n) for n in range(1, 8)]
    data = write_inputs(directory / "data", casualties, admissions)
    (data / "reference_links").mkdir()
    shutil.copy(SAMPLE_SHEET, data / "reference_links")
    (data / "reference_links" / "version_2.csv").write_text(
        f"format_version,is_match,admission_id,{','.join(KEY)}\n2,yes,7,2017SIM000007,1,1\n"
    )
    built = run_build(
        data,
        directory,
        select="+linkage_review_file +linkage_review_precision +linkage_review_recall"
        " +linkage_false_links",
        vars={"linkage_review_sheet": directory / "sheet.csv", "linkage_review_per_band": 2},
    )
    return built, directory / "sheet.csv"


def test_a_tie_between_companions_is_half_a_false_link_and_a_shifted_link_one_per_shift(reviewed):
    total = reviewed[0].query("from linkage_false_links where dimension = 'all'").iloc[0]
    # Only one and two weeks on from 15 June are within the month that the police files cover.
    assert (total.accepted_links, total.links_to_companions, total.links_to_strangers) == (
        5,
        0.5,
        0.5,
    )


def test_the_sheet_is_blind_samples_rejected_pairs_and_holds_no_postcode_or_person(reviewed):
    sheet = pd.read_csv(reviewed[1])
    assert set(sheet.format_version) == {2}
    assert sheet.filter(regex="score|margin|probability|band|weight").columns.empty
    # Two of the four best links, the tie, and the rejected pair.
    assert sorted(sheet.admission_id.clip(lower=4)) == [4, 4, 5, 7]
    assert sheet.runner_up_age.dropna().tolist() == [50]
    assert HOME["pcds"][:3] not in reviewed[1].read_text()
    assert not sheet.astype(str).stack().str.startswith("SIM").any()


def test_a_filled_in_version_1_sheet_gives_weighted_precision(reviewed):
    precision = reviewed[0].query("from linkage_review_precision").set_index("links_in").precision
    assert precision.to_dict() == {"best": 1, "low": 0, "linked": 1, "accepted": 0.8}


def test_a_version_2_label_of_a_rejected_pair_gives_recall(reviewed):
    recall = reviewed[0].query("from linkage_review_recall where links_in = 'linked'").iloc[0]
    assert (recall.missed_links, recall.recall) == (1, 0.8)


def test_no_sheet_is_drawn_unless_asked_for(demo):
    assert demo.query("from linkage_quality.linkage_review_sample").empty


def test_a_sheet_never_replaces_a_file_or_enters_the_inputs_and_keys_stay_text(tmp_path):
    sheet = duckdb.sql("select '=1+1' as admission_id, '2017SIM1' as collision_index")
    path, inputs = tmp_path / "sheet.csv", tmp_path / "data"
    write_sheet(sheet, path, inputs)
    write_sheet(sheet, path, inputs)
    assert path.read_text().splitlines()[1] == "'=1+1,2017SIM1"
    path.write_text("a reviewer's answers")
    with pytest.raises(UserError, match="may hold a reviewer's answers"):
        write_sheet(sheet, path, inputs)
    assert path.read_text() == "a reviewer's answers"
    with pytest.raises(UserError, match="inside the input directory"):
        write_sheet(sheet, inputs / "reference_links" / "sheet.csv", inputs)
