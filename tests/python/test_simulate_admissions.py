"""The simulated files, measured against the stated error rates and against published figures."""

from dataclasses import asdict

import duckdb
import numpy as np
import pandas as pd
import pytest
from harness import SHARED, needs_shared
from hypothesis import given
from hypothesis import strategies as st
from simulated_files import (
    CASUALTY_KEY,
    read_casualties,
    read_files,
    read_home_distances,
    read_spells,
    read_true_pairs,
)

from road_casualties.simulate import PROFILES, ErrorRates, simulate
from road_casualties.simulate.addresses import add_typos

FULL_POSTCODE = r"[A-Z]{1,2}\d[A-Z\d]? +\d[A-Z]{2}"
# Written from WHO's fourth characters for the four largest groups.
TRAFFIC = r"V0[1-6]1|V09[23]|V[12][0-8][459]|V[124]9[4569]|V4[0-8][5679]"


@pytest.fixture(scope="module")
def directory(tmp_path_factory):
    directory = tmp_path_factory.mktemp("typical")
    simulate(directory, scale=1.5, years=[2022, 2023], forces=[13, 14, 20, 42, 43, 46, 62], seed=3)
    return directory


@pytest.fixture(scope="module")
def pairs(directory):
    return read_true_pairs(directory)


@pytest.fixture(scope="module")
def admitted(directory):
    rows = read_spells(directory)
    return rows.assign(known=rows.is_known_to_police == "true")


@pytest.fixture(scope="module")
def traffic(admitted):
    return admitted[(admitted.kind == "first") & admitted.cause.str.fullmatch(TRAFFIC)]


def test_with_no_errors_true_pairs_agree_on_everything(tmp_path):
    zero_rates = ErrorRates(**dict.fromkeys(asdict(ErrorRates()), 0))
    summary = simulate(tmp_path, scale=0.03, years=[2023], profile=zero_rates)
    pairs = read_true_pairs(tmp_path)
    assert len(pairs) == summary.true_links > 500
    assert pairs.same_postcode.all()
    assert (pairs.lsoa11 == pairs.lsoa_of_casualty).all()
    assert (pairs.sex == pairs.sex_of_casualty).all()
    assert ((pairs.admiage == pairs.age_of_casualty) | (pairs.age_of_casualty == "-1")).all()
    assert set(pairs.delay) == {0, 1}
    is_single_vehicle, is_multiple_vehicle = (
        pairs.number_of_vehicles == "1",
        pairs.number_of_vehicles != "1",
    )
    in_car, cycling = pairs.casualty_type == "9", pairs.casualty_type == "1"
    assert pairs.cause[pairs.casualty_type == "0"].str.fullmatch("V0[1-4]1|V092").all()
    assert (
        pairs.cause[in_car & is_single_vehicle & (pairs.casualty_class == "1")]
        .str.match("V4[78]5")
        .all()
    )
    assert (
        pairs.cause[in_car & is_single_vehicle & (pairs.casualty_class == "2")]
        .str.match("V4[78]6")
        .all()
    )
    assert pairs.cause[cycling & is_multiple_vehicle].str.fullmatch("V1[1-49][45]").all()


def test_errors_occur_at_the_stated_rates(pairs):
    rates = PROFILES["typical"]
    has_police = pairs.casualty_postcode.str.fullmatch(FULL_POSTCODE)
    has_hospital = pairs.homeadd.str.fullmatch(FULL_POSTCODE) & ~pairs.homeadd.str.match("ZZ")
    aged = pairs[(pairs.age_of_casualty != "-1") & (pairs.admiage != "999")]
    measured = {
        "police_postcode_missing": 1 - has_police.mean(),
        "hospital_postcode_missing": 1 - has_hospital.mean(),
        "age_wrong": (aged.admiage != aged.age_of_casualty).mean(),
        "admitted_late": (pairs.delay > 1).mean(),
        "road_user_miscoded": (pairs.cause[pairs.casualty_type == "9"].str[1] != "4").mean(),
    }
    assert measured == pytest.approx({name: getattr(rates, name) for name in measured}, rel=0.2)
    # Mistyped or out of date on either side: 0.95 * 0.96 * 0.995 * 0.96 remain the same.
    assert pairs.same_postcode[has_police & has_hospital].mean() == pytest.approx(0.871, abs=0.012)


def test_error_rates_increase_from_low_to_high_profile():
    low, typical, high = (asdict(PROFILES[name]) for name in ["low", "typical", "high"])
    differing = [name for name in low if 1.5 * low[name] < typical[name] < high[name] / 1.5]
    assert set(low) - set(differing) == {"shares_home", "further_episode"}


def test_true_links_are_one_to_one_and_in_england(pairs):
    assert pairs.admission_id.is_unique
    assert not pairs.duplicated(CASUALTY_KEY).any()
    assert set(pairs.police_force) == {"13", "14", "20", "42", "43", "46"}


def test_evening_collisions_are_admitted_next_day(pairs):
    next_day = (pairs.delay == 1).groupby(pairs.time.str[:2]).mean()
    assert next_day["08"] < 0.05 < 0.8 < next_day["22"]


def test_recorded_shares_match_dft_linkage_rates(traffic):
    by_user = traffic.known.groupby(traffic.cause.str[1]).mean().to_dict()
    assert by_user == pytest.approx({"0": 0.61, "1": 0.23, "2": 0.52, "4": 0.55}, abs=0.04)
    assert traffic.known[traffic.cause.str.match("V1[234]")].mean() == pytest.approx(0.64, abs=0.04)
    assert traffic.known[traffic.cause.str.match("V18")].mean() == pytest.approx(0.04, abs=0.02)


def test_recorded_share_rises_with_severity_as_dft_found(traffic):
    stay, injuries = traffic.length_of_stay.astype(int), traffic.injury_count.astype(int)
    groups = [stay == 0, stay >= 28, injuries == 0, injuries >= 10]
    known = [traffic.known[group].mean() for group in groups]
    assert known == pytest.approx([0.36, 0.65, 0.35, 0.75], abs=0.05)


@needs_shared
def test_causes_are_who_codes_in_the_national_distribution(admitted):
    causes = admitted.cause[admitted.kind == "first"]
    assert set(causes) <= set(pd.read_csv(SHARED / "hes" / "icd10_v01_v99.csv").code)
    counts = pd.read_csv(SHARED / "hes" / "hes_vcode_episode_counts.csv")
    counts = counts[(counts.fyear >= 1617) & counts.code.str.match("V(?!81|9)")]
    national = counts.groupby("code").episodes_any_position.sum()
    differences = causes.value_counts(normalize=True).sub(national / national.sum(), fill_value=0)
    assert differences.abs().sum() / 2 < 0.06


def test_identifiers_do_not_leak_match_status(admitted):
    first = admitted[admitted.kind == "first"]
    for column in ["epikey", "token_person_id"]:
        position = first[column].groupby(first.admidate).rank(pct=True)
        assert position[first.known].mean() == pytest.approx(position.mean(), abs=0.01)


def test_only_a_spells_last_episode_has_discharge_fields(directory):
    episodes = read_files(directory, "hes/*").sort_values("epikey", key=lambda k: k.str[-11:])
    is_last = ~episodes.duplicated("provspnops", keep="last")
    assert episodes.epikey.is_unique
    assert 0.1 < (~is_last).mean() < 0.3
    assert set(episodes.speldur[~is_last]) == set(episodes.disdate[~is_last]) == {""}
    last = episodes[is_last]
    stay = pd.to_datetime(last.disdate) - pd.to_datetime(last.admidate)
    assert (stay.dt.days == last.speldur.astype(int)).all()
    assert not episodes.diag_01.str.match("V").any()
    assert (episodes.filter(like="diag_").eq(episodes.cause, axis=0).sum(axis=1) == 1).all()
    march = read_files(directory, "hes/*2223*").epiend
    assert (march.min(), march.max()) == ("2022-04-01", "2023-03-31")


def test_transfers_and_readmissions_follow_the_first_admission(admitted):
    first = admitted[admitted.kind == "first"]
    later = admitted[admitted.kind.isin(["transfer", "readmission"])].merge(
        first, on="token_person_id", suffixes=("", "_first"), validate="m:1"
    )
    gap = (pd.to_datetime(later.admidate) - pd.to_datetime(later.admidate_first)).dt.days
    is_transfer = later.kind == "transfer"
    assert is_transfer.sum() / len(first) == pytest.approx(0.04, rel=0.1)
    assert set(later.admimeth[is_transfer]) == {"2B"}
    assert {14, 15} <= set(gap[~is_transfer])
    # On one day the cohort keeps the lowest EPIKEY, which must be the true link's.
    same_day = later[gap == 0]
    assert len(same_day) > 100
    assert (same_day.epikey.astype(int) > same_day.epikey_first.astype(int)).all()


def test_families_in_one_car_share_a_postcode(directory):
    rows = read_casualties(directory)
    rows = rows[(rows.casualty_type == "9") & rows.casualty_postcode.str.fullmatch(FULL_POSTCODE)]
    cars = rows.groupby(CASUALTY_KEY[:2]).casualty_postcode.agg(["size", "nunique"])
    assert 0.35 < (cars["nunique"][cars["size"] == 2] == 1).mean() < 0.55


def test_distances_from_home_match_steinbach(directory):
    rows = read_home_distances(directory)
    for kind, published in {"0": [0.54, 0.82], "1": [0.39, 0.83], "9": [0.16, 0.53]}.items():
        km = rows.km[rows.casualty_type == kind]
        assert [(km < 1).mean(), (km < 5).mean()] == pytest.approx(published, abs=0.07)


def test_synthetic_postcodes_have_many_neighbours_at_edit_distance_one(directory):
    postcodes = read_files(directory, "postcodes/nspl.csv").pcds.str.replace(" ", "").to_frame()
    counts = duckdb.from_df(postcodes).query(
        "postcodes",
        """select count_if(levenshtein(a.pcds, b.pcds) = 1) / 40
        from postcodes as a, (from postcodes order by md5(pcds) limit 40) as b""",
    )
    assert postcodes.pcds.is_unique
    assert 20 < counts.fetchall()[0][0] < 40


@given(st.from_regex(r"[A-Y]{1,2}[0-9][0-9A-H]?", fullmatch=True), st.integers(0, 999))
def test_a_typo_changes_one_or_two_characters_and_keeps_the_format(outward, seed):
    codes = np.array([f"{outward:4}{inward}" for inward in ["0AA", "9ZY", "5LN"] * 9], "S7")
    for before, after in zip(codes, add_typos(np.random.default_rng(seed), codes, 1), strict=True):
        assert 1 <= sum(a != b for a, b in zip(before, after, strict=True)) <= 2
        assert [chr(c).isdigit() for c in before] == [chr(c).isdigit() for c in after]
