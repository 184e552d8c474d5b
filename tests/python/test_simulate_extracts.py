"""Scenarios and extracts, checked against the input files rather than the simulator's labels."""

import numpy as np
import pandas as pd
import pytest
from harness import DEMO
from simulated_files import (
    CASUALTY_KEY,
    read_casualties,
    read_file_bytes,
    read_files,
    read_spells,
    read_true_pairs,
)

from road_casualties.simulate import Scenario, derive_extract, simulate

CHESHIRE, WEST_MERCIA, NORTH_WALES, DYFED_POWYS = 7, 22, 60, 63
CHESHIRE_AREA = "E23000006"


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    return simulate(
        tmp_path_factory.mktemp("scenario"),
        years=[2023],
        forces=[CHESHIRE, WEST_MERCIA, NORTH_WALES, DYFED_POWYS],
        reference_share=0.5,
        scenario=Scenario(unrecorded_passenger_share=0.1, storm_patient_share=0.1),
    ).directory


@pytest.fixture(scope="module")
def spells(source):
    return read_spells(source).merge(read_files(source, "truth/spells.csv"), validate="1:1")


@pytest.fixture(scope="module")
def first_spells(spells):
    return spells[spells.kind == "first"]


def test_some_welsh_casualties_are_admitted_in_england(source, spells):
    pairs = read_true_pairs(source)
    rates = pairs.police_force.value_counts() / read_casualties(source).police_force.value_counts()
    assert 0 < rates[str(NORTH_WALES)] < rates[str(CHESHIRE)] / 4
    assert spells.hospital_police_force.astype(int).max() < NORTH_WALES
    labelled = pairs.merge(spells[["admission_id", "collision_police_force"]])
    assert labelled.police_force.equals(labelled.collision_police_force)


def test_multi_episode_spells_are_longer_at_the_stated_overall_rate(source, first_spells):
    is_split, stay = first_spells.speldur == "", first_spells.length_of_stay.astype(int)
    assert is_split.mean() == pytest.approx(0.2, abs=0.03)
    assert stay[is_split].mean() > 2 * stay[~is_split].mean()
    episodes = read_files(source, "hes/*").sort_values("epikey")
    previous_end = episodes.groupby("provspnops").epiend.shift().fillna(episodes.admidate)
    assert (previous_end == episodes.epistart).all()
    assert (episodes.epistart <= episodes.epiend).all()
    last = episodes[episodes.speldur != ""]
    duration = pd.to_datetime(last.epiend) - pd.to_datetime(last.admidate)
    assert (duration.dt.days == last.speldur.astype(int)).all()


def test_clustered_patients_live_near_a_collision_of_the_same_day(source, first_spells):
    unrecorded = first_spells[first_spells.is_known_to_police == "false"]
    patients = unrecorded.assign(
        pcds=unrecorded.homeadd.str.split().str.join(" "), day=pd.to_datetime(unrecorded.admidate)
    ).merge(read_files(source, "postcodes/nspl.csv"), on="pcds")
    casualties = read_casualties(source)
    casualties["day"] = pd.to_datetime(casualties.date, format="%d/%m/%Y")
    pairs = patients.merge(casualties, on="day")
    km = np.hypot(
        pairs.oseast1m.astype(int) - pairs.location_easting_osgr.astype(int),
        pairs.osnrth1m.astype(int) - pairs.location_northing_osgr.astype(int),
    ).div(1000)
    pairs = pairs.assign(is_near=km < 8, shares_address=pairs.pcds == pairs.casualty_postcode)
    by_patient = pairs.groupby(["cluster", "admission_id"])[["is_near", "shares_address"]].any()
    shares = by_patient.groupby("cluster").mean()
    assert shares.is_near["storm"] > 1.5 * shares.is_near[""]
    assert shares.shares_address["passenger"] > 0.2 > 0.03 > shares.shares_address["storm"]
    counts = unrecorded.cluster.value_counts()
    assert counts["storm"] / counts[""] == pytest.approx(0.1, abs=0.02)
    assert unrecorded.cause[unrecorded.cluster == "passenger"].str.match("V[45]").all()


def test_an_extract_with_no_criteria_equals_its_source(source, tmp_path):
    derive_extract(source, tmp_path)
    actual, expected = read_file_bytes(tmp_path), read_file_bytes(source)
    assert actual.keys() == expected.keys()
    assert [name for name in actual if actual[name] != expected[name]] == ["simulation.json"]


def test_a_police_extract_has_one_forces_records_and_all_of_hes(source, tmp_path):
    summary = derive_extract(source, tmp_path, police_forces=[CHESHIRE])
    collisions = read_files(source, "stats19/*-collision-*")
    keys = collisions.collision_index[collisions.police_force == str(CHESHIRE)]
    tables = ["collision-", "vehicle-", "casualty-2", "casualty-homes"]
    for pattern in [*(f"stats19/*-{name}*" for name in tables), "truth/[jl]*"]:
        expected = read_files(source, pattern)
        expected = expected[expected.collision_index.isin(keys)].reset_index(drop=True)
        assert read_files(tmp_path, pattern).equals(expected), pattern
    assert read_file_bytes(tmp_path / "hes") == read_file_bytes(source / "hes")
    assert summary.true_links == len(read_true_pairs(tmp_path)) > 100
    reference = read_files(tmp_path, "reference_links/*")
    assert len(reference) == len(read_files(source, "reference_links/*"))
    assert reference[CASUALTY_KEY[0]].isin([*keys, ""]).all()


def test_a_residence_extract_has_the_patients_whose_postcode_is_in_the_area(source, tmp_path):
    derive_extract(source, tmp_path, hospital_area=[CHESHIRE])
    postcodes, episodes = read_files(source, "postcodes/nspl.csv"), read_files(source, "hes/*")
    is_resident = episodes.homeadd.isin(postcodes.pcd2[postcodes.pfa == CHESHIRE_AREA])
    assert read_files(tmp_path, "hes/*").equals(episodes[is_resident].reset_index(drop=True))
    assert len(read_true_pairs(tmp_path)) == len(read_files(tmp_path, "truth/links.csv"))
    assert read_file_bytes(tmp_path / "stats19") == read_file_bytes(source / "stats19")


def test_a_provider_extract_has_whole_hospitals_and_non_residents(source, spells, tmp_path):
    derive_extract(source, tmp_path, hospital_area=[CHESHIRE], hospital_area_basis="provider")
    selected = read_spells(tmp_path).query("kind == 'first'")
    expected = spells[(spells.kind == "first") & spells.procode3.isin(selected.procode3)]
    assert set(selected.admission_id) == set(expected.admission_id)
    assert set(expected.hospital_police_force) == {str(CHESHIRE)}
    assert selected.lsoa11.str.startswith("W").any()


def test_a_first_episode_extract_keeps_whole_spell_truth(source, tmp_path):
    summary = derive_extract(source, tmp_path, first_episodes_only=True)
    expected = read_files(source, "hes/*").query("epiorder == '1'").reset_index(drop=True)
    assert read_files(tmp_path, "hes/*").equals(expected)
    assert summary.episodes == len(expected)
    assert read_file_bytes(tmp_path / "truth") == read_file_bytes(source / "truth")


def test_has_died_agrees_with_the_last_episode(source, spells):
    deaths = read_files(source, "hes/*").query("dismeth == '4'")
    assert set(spells.spell_id[spells.has_died == "true"]) == set(deaths.provspnops) != set()


def test_per_file_person_ids_are_consistent_only_within_a_file(source, tmp_path):
    derive_extract(source, tmp_path, person_ids_per_file=True)
    original, derived = read_files(source, "hes/*"), read_files(tmp_path, "hes/*")
    assert derived.drop(columns="token_person_id").equals(original.drop(columns="token_person_id"))
    assert derived.token_person_id.str.fullmatch(r"SIM\w{29}").all()
    expected_groups = original.groupby(["fyear", "token_person_id"], sort=False).ngroup()
    assert derived.groupby("token_person_id", sort=False).ngroup().equals(expected_groups)
    assert derived.token_person_id.nunique() > original.token_person_id.nunique()


def test_an_excluded_cluster_is_removed_and_no_true_link_is(source, spells, tmp_path):
    derive_extract(source, tmp_path, clusters=["storm"])
    expected = spells.spell_id[spells.cluster != "passenger"]
    assert set(read_files(tmp_path, "hes/*").provspnops) == set(expected)
    assert read_files(tmp_path, "truth/links.csv").equals(read_files(source, "truth/links.csv"))


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"police_forces": [2]}, "Police forces must be"),
        ({"police_forces": [1]}, r"no casualty in police_forces=\[1\]"),
        ({"hospital_area": [1]}, r"no spell in hospital_area=\[1\]"),
        ({"hospital_area_basis": "trust"}, "residence or provider"),
        ({"clusters": ["flood"]}, "clusters must be"),
    ],
)
def test_an_invalid_extract_setting_raises_an_error(source, tmp_path, settings, message):
    with pytest.raises(ValueError, match=message):
        derive_extract(source, tmp_path / "output", **settings)
    assert list(tmp_path.iterdir()) == []


def test_an_invalid_source_or_scenario_raises_an_error(source, tmp_path):
    with pytest.raises(ValueError, match="scenario=Scenario"):
        derive_extract(DEMO, tmp_path)
    with pytest.raises(ValueError, match="overlaps the input"):
        derive_extract(source, source)
    with pytest.raises(ValueError, match="storm_patient_share"):
        Scenario(storm_patient_share=2)
