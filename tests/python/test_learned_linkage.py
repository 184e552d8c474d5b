"""The learned linkage on inputs from a generator that shares nothing with the simulator."""

import shutil
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest
from harness import run_build
from second_generator import write_dataset

from benchmarks.learned_accuracy import measure_accuracy, open_with_truth
from benchmarks.replay import LINKAGE_DIRECTORIES, Replay
from road_casualties.errors import UserError
from road_casualties.learned import weights_file
from road_casualties.learned.fit import Sources, fit_weights
from road_casualties.learned.levels import Levels
from road_casualties.learned.linking import link_records
from road_casualties.learned.pairs import (
    PAIR_COLUMNS,
    Pairs,
    fetch_admissions,
    fetch_casualties,
    fetch_columns,
)
from road_casualties.learned.scoring import compute_match_weights
from road_casualties.learned.terms import ALL_TERMS

SELECTION = (
    "+learned_links +learned_weights +admission_links +casualty_links +linkage_rates"
    " +linkage_missed_links +linkage_false_links"
)
SAMPLES = Path(__file__).parent / "samples"


class BuiltDataset:
    def __init__(self, directory, env=None, **settings):
        self.data, self.saved = (
            write_dataset(directory / "inputs", **settings),
            directory / "weights.csv",
        )
        saving = {"learned_save_weights_to": self.saved}
        self.built = run_build(self.data, directory, SELECTION, saving, env)
        copy = shutil.copy(self.built.database, directory / "copy.duckdb")
        self.connection = open_with_truth(copy, self.data)
        seed = self.connection.table("seeds.learned_levels")
        tables = map(self.table, ["admissions", "casualties", "sample_pairs", "labels"])
        self.sources, self.levels = Sources(seed, *tables), Levels(seed.df())

    def table(self, name):
        return self.connection.table(f"learned_linkage.learned_{name}")

    def fit(self, load_from=None, **sources):
        return fit_weights(replace(self.sources, **sources), load_from, None, is_simulated=True)

    def link(self, fitted, **options):
        tables = map(self.table, ["days", "admissions", "casualties", "pairs"])
        weights = self.connection.from_arrow(fitted)
        return link_records(self.connection, self.sources.levels, weights, *tables, **options)

    def read_matches(self):
        return self.table("matches").order("admission_row, casualty_row").df()


def get_status(fitted):
    return {row["level"]: row["note"] for row in fitted.to_pylist() if row["note"]}["status_code"]


def get_mean_weight(fitted, term, level):
    return fitted.to_pandas().query("part == @term and level == @level")["weight"].mean()


@pytest.fixture(scope="module")
def dataset(tmp_path_factory):
    return BuiltDataset(tmp_path_factory.mktemp("postcodes"))


@pytest.fixture(scope="module")
def lsoa_dataset(tmp_path_factory):
    return BuiltDataset(tmp_path_factory.mktemp("lsoas"), census=(2021, 2011), clustered_count=200)


def test_it_halves_the_published_errors_with_precision_no_lower(dataset):
    published = measure_accuracy(dataset.connection, "admission_links where is_linked")
    learned = measure_accuracy(dataset.connection, "learned_links")
    assert learned.errors <= published.errors / 2
    assert learned.precision >= published.precision


def test_lsoas_of_different_censuses_do_as_well_as_the_published_method_with_postcodes(
    dataset, lsoa_dataset
):
    learned = measure_accuracy(lsoa_dataset.connection, "learned_links")
    assert learned.precision >= 0.97
    assert (
        learned.recall
        >= measure_accuracy(dataset.connection, "admission_links where is_linked").recall
    )


def test_expected_false_links_are_within_sampling_error_of_the_count(dataset):
    expected = (1 - dataset.built.query("from learned_links")["match_probability"]).sum()
    assert (
        abs(measure_accuracy(dataset.connection, "learned_links").false - expected)
        < 3 * expected**0.5
    )


def test_an_extract_without_postcodes_is_reported_by_the_learned_method(lsoa_dataset):
    links = lsoa_dataset.built.query("from learned_links")
    total = lsoa_dataset.built.query("from linkage_false_links where dimension = 'all'").iloc[0]
    assert (total.linkage_method, total.accepted_links) == ("learned", len(links))
    assert total.estimated_false_links - total.links_from_local_clustering == pytest.approx(
        (1 - links.match_probability).sum(), abs=0.11
    )
    assert total.links_from_local_clustering > 1


@pytest.mark.parametrize(
    ("fixture", "links"),
    [("dataset", "admission_links where is_linked"), ("lsoa_dataset", "learned_links")],
)
def test_the_intervals_hold_the_true_false_and_missed_links(request, fixture, links):
    dataset = request.getfixturevalue(fixture)
    actual = measure_accuracy(dataset.connection, links)
    false = dataset.built.query("from linkage_false_links where category = 'linked'").iloc[0]
    missed = dataset.built.query("from linkage_missed_links where dimension = 'all'").iloc[0]
    assert false.lower <= actual.false <= false.upper
    assert missed.lower <= actual.missed <= missed.upper
    assert missed.estimated_missed_links == pytest.approx(actual.missed, rel=0.25)


def test_a_partial_extract_has_the_rates_of_its_own_area(dataset):
    targets = ["linkage_rates", "casualty_links"]
    replay = Replay(dataset.built.database.parent, targets, LINKAGE_DIRECTORIES)
    spells = pd.read_csv(dataset.data / "truth" / "spells.csv", dtype={"admission_id": str})
    admissions = dataset.built.query("from admission_links").merge(spells, on="admission_id")
    expected_rate = admissions.query("collision_police_force == 13").is_linked.mean()

    replay.reset_inputs()
    replay.connection.execute("delete from staging.stg_collisions where police_force != 13")
    replay.run()
    rates = replay.connection.sql("from linkage_rates").df()
    assert rates.query("dimension == 'all'").linkage_rate.item() == pytest.approx(
        expected_rate, rel=0.1
    )
    areas = set(rates.query("dimension == 'police_force_area'").category)
    assert areas == {"West Yorkshire", "other_areas"}
    assert rates.query("dimension == 'year'").is_part_year.all()

    replay.reset_inputs()
    replay.connection.register("spells", spells).execute("""
        delete from staging.stg_hes_episodes
        where spell_id not in (select spell_id from spells where residence_police_force = 13)""")
    replay.run()
    casualties = replay.connection.sql("from casualty_links").df()
    assert set(casualties.query("police_force != 13").outcome) == {
        "outside_hospital_area",
        "linked",
    }
    assert "outside_hospital_area" not in set(casualties.query("police_force == 13").outcome)


def test_links_are_one_to_one_and_reach_the_cut_off(dataset):
    links, matches = dataset.built.query("from learned_links"), dataset.read_matches()
    matches = matches.dropna(subset="match_probability")
    assert matches["admission_row"].is_unique and matches["casualty_row"].is_unique
    assert len(links) == (matches["match_probability"] >= 0.7).sum() < len(matches)


def test_an_uncontested_links_weights_add_up_to_its_odds(dataset):
    links = dataset.built.query("from learned_links where match_probability < 0.95")
    odds = 2 ** links.filter(like="_weight").sum(axis=1)
    competition_effect = odds / (1 + odds) - links["match_probability"]
    assert competition_effect.min() > -0.005
    assert competition_effect.quantile(0.25) < 0.005


def test_a_home_shared_with_a_co_casualty_counts_once(dataset):
    """Its term frequency is its whole u probability, however near the casualty's own home is."""
    records = (
        fetch_admissions(dataset.sources.admissions),
        fetch_casualties(dataset.sources.casualties, dataset.levels),
    )
    pairs = Pairs.from_columns(
        dataset.levels, records, fetch_columns(dataset.table("pairs"), PAIR_COLUMNS)
    )
    weights = weights_file.load_weights(dataset.saved, dataset.levels, is_simulated=True)
    bits = compute_match_weights(weights, pairs, [ALL_TERMS["home_by_chance"]])
    is_near = pairs.has_level("home_agreement", "within_3_miles")
    assert set(bits[is_near & pairs.has_level("fellow_home", "same_postcode")]) == {0}
    assert bits[is_near & pairs.has_level("fellow_home", "different")].min() > 2


def test_it_learns_the_generators_rounding_and_evening_delay(dataset):
    shares = (
        2
        ** dataset.built.query("from learned_weights").set_index(["part", "given", "level"])[
            "weight"
        ]
    )
    # 8% are admitted late, and blocking finds only some of those.
    assert 0.9 < shares["date", "police_hour=00_to_11", "0"] < 0.98
    assert shares["date", "police_hour=22", "1"] > 0.75
    ages = shares["age", :, "0"].filter(like="home_field=postcode")
    assert ages.filter(like="rounding=other").item() > 0.95
    assert ages.filter(like="multiple_of_5").item() == pytest.approx(0.54, abs=0.1)


@pytest.mark.slow
def test_shuffled_rows_and_one_thread_give_the_same_weights_and_links(dataset, tmp_path):
    again = BuiltDataset(tmp_path, {"ROAD_CASUALTIES_THREADS": "1"}, shuffle=True)
    assert again.saved.read_bytes() == dataset.saved.read_bytes()
    pd.testing.assert_frame_equal(again.read_matches(), dataset.read_matches(), check_exact=True)


def test_saved_weights_in_small_batches_give_the_same_links(dataset):
    fitted = dataset.fit(dataset.saved)
    assert get_status(fitted) == "loaded"
    found = dataset.link(fitted, pairs_per_batch=500).to_pandas()
    found = found.sort_values(["admission_row", "casualty_row"], ignore_index=True)
    pd.testing.assert_frame_equal(
        found, dataset.read_matches(), check_exact=True, check_dtype=False
    )


def test_saved_weights_link_an_extract_too_small_to_learn_from(dataset):
    small_extract = {
        "admissions": dataset.sources.admissions.filter("admission_row between 1000 and 1200"),
        "sample_pairs": dataset.sources.sample_pairs.filter("admission_row between 1000 and 1200"),
    }
    assert get_status(dataset.fit(**small_extract)) == "too_few_records"
    assert get_status(dataset.fit(dataset.saved, **small_extract)) == "loaded"


def test_version_1_weights_open_whole(dataset):
    path = SAMPLES / "learned_weights_version_1.csv.gz"
    opened = weights_file.to_table(
        dataset.levels, weights_file.load_weights(path, dataset.levels, True)
    )
    is_status = opened["part"].str.startswith("traffic_status")
    opened.loc[is_status, "given"] = opened["given"].str.replace(
        r" hospital_class=\w+", "", regex=True
    )
    saved = pd.read_csv(path, keep_default_na=False)[opened.columns]
    assert set(opened.itertuples(index=False)) == set(saved.itertuples(index=False))


@pytest.mark.parametrize("version", [1, 2])
def test_weights_of_each_format_version_still_link(dataset, version):
    saved = SAMPLES / f"learned_weights_version_{version}.csv.gz"
    dataset.connection.register("old", dataset.link(dataset.fit(saved)))
    links = "(from old join linkage.linkage_admissions using (admission_row) "
    links += "join linkage.linkage_casualties using (casualty_row)) where match_probability >= 0.7"
    found = measure_accuracy(dataset.connection, links)
    assert found.precision > 0.96 and found.recall > 0.8


@pytest.mark.parametrize("is_saved", [False, True])
def test_with_no_true_pairs_nothing_is_linked(dataset, is_saved):
    dataset.connection.execute("""
        create or replace temporary table non_matches as
        from learned_linkage.learned_sample_pairs
        where (admission_row, casualty_row) not in (
            select (admission_row, casualty_row) from truth
            join linkage.linkage_admissions using (admission_id)
            join linkage.linkage_casualties using (collision_index, casualty_reference))
        and (is_shifted or admission_row not in (
            select admission_row from truth
            join linkage.linkage_admissions using (admission_id)))""")
    fitted = dataset.fit(
        dataset.saved if is_saved else None, sample_pairs=dataset.connection.table("non_matches")
    )
    assert get_status(fitted) in ("too_few_links", "negative_control_failed")
    assert len(dataset.link(fitted)) == 0


def test_reference_links_move_the_weights(dataset):
    """Labels that call every pair a day apart a match must make that delay look more usual."""
    day_apart = dataset.levels.get_code("days_to_admission", "1")
    pairs = dataset.sources.sample_pairs.filter(
        f"not is_shifted and days_to_admission = {day_apart}"
    )
    labels = pairs.select("admission_row, casualty_row, true as is_match")
    before = get_mean_weight(dataset.fit(), "date", "1")
    assert get_mean_weight(dataset.fit(labels=labels), "date", "1") > before + 0.3
    rejections = pairs.select("admission_row, casualty_row, false as is_match")
    assert get_mean_weight(dataset.fit(labels=rejections), "date", "1") < before - 0.1


def test_weights_learned_on_postcodes_are_refused_for_lsoas(dataset, lsoa_dataset):
    with pytest.raises(UserError, match="homes as lsoa and lsoa"):
        lsoa_dataset.fit(dataset.saved)


def test_overconfident_saved_weights_make_no_links(dataset, tmp_path):
    table = pd.read_csv(dataset.saved)
    table.loc[table["level"] == "intercept", "weight"] += 3
    table.to_csv(tmp_path / "overconfident.csv", index=False)
    assert get_status(dataset.fit(tmp_path / "overconfident.csv")) == "weights_miscalibrated"


@pytest.mark.parametrize(
    ("corrupt", "message"),
    [
        (lambda table: table.assign(format_version=3), "has format_version 3"),
        (lambda table: table.drop(columns="given"), "has no column given"),
        (lambda table: table[1:], "has no row for date"),
        (lambda table: pd.concat([table, table[:1]]), "has two rows for date"),
        (lambda table: table.assign(weight="high"), "needs a weight from -60 to 60"),
        (lambda table: table.assign(is_simulated=True), "learned from simulated records"),
        (lambda table: table.assign(weight=-table["weight"]), "slope above 0"),
    ],
)
def test_a_corrupt_weights_file_is_refused_with_the_cause(dataset, tmp_path, corrupt, message):
    corrupt(pd.read_csv(dataset.saved).assign(is_simulated=False)).to_csv(
        tmp_path / "w.csv", index=False
    )
    with pytest.raises(UserError, match=message):
        weights_file.load_weights(tmp_path / "w.csv", dataset.levels, is_simulated=False)


def test_saving_never_replaces_a_file_that_is_not_weights(dataset, tmp_path):
    other_file = tmp_path / "casualties.csv"
    other_file.write_text("collision_index\n1\n")
    with pytest.raises(UserError, match="is not a file of learned weights"):
        fit_weights(dataset.sources, dataset.saved, other_file, is_simulated=True)
    assert other_file.read_text() == "collision_index\n1\n"
