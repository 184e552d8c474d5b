import json
import shutil

import pytest
from harness import DEMO, SHARED, needs_shared
from simulated_files import (
    CASUALTY_KEY,
    read_documented_examples,
    read_file_bytes,
    read_files,
    read_spells,
)

from road_casualties.simulate import ErrorRates, Scenario, simulate
from road_casualties.simulate.demo import write_demo

SMALL_SETTINGS = {"scale": 0.002, "years": [2023], "forces": [1, 13]}


def test_the_simulator_reproduces_the_demo(tmp_path):
    write_demo(tmp_path)
    actual, expected = read_file_bytes(tmp_path), read_file_bytes(DEMO)
    assert actual.keys() == expected.keys()
    assert [name for name in actual if actual[name] != expected[name]] == []


def test_the_documented_examples_write_their_directories(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for example in read_documented_examples():
        if "plant(" not in example:  # tests/validation runs that one.
            exec(example)
    directories = {path.parent.name for path in tmp_path.glob("data/*/hes")}
    assert directories == {"small", "whole", "one-force", "yorkshire", "cohort"}


def test_the_demo_is_small_and_has_only_simulated_identifiers():
    assert sum(map(len, read_file_bytes(DEMO).values())) < 3_000_000
    assert read_files(DEMO, "stats19/*").collision_index.str.fullmatch(r"\d{4}SIM\d{6}").all()
    assert read_files(DEMO, "hes/*").token_person_id.str.fullmatch(r"SIM\d{29}").all()
    assert read_files(DEMO, "postcodes/nspl.csv").pcds.str.match("[QVX]|.[IJZ]").all()


def test_the_demo_has_enough_records_for_both_methods():
    vehicles = read_files(DEMO, "stats19/*vehicle*").merge(
        read_files(DEMO, "stats19/*collision*")[["collision_index", "police_force"]]
    )
    purpose = vehicles.journey_purpose_of_driver_historic.fillna(vehicles.journey_purpose_of_driver)
    other = (
        (purpose == "5").groupby([vehicles.police_force, vehicles.collision_index.str[:4]]).sum()
    )
    assert (other >= 100).sum() >= 4
    assert (other < 10).sum() >= 4
    assert (vehicles.journey_purpose_of_driver == "9").sum() > 100
    assert (read_spells(DEMO).kind == "first").sum() >= 1500


def test_the_demo_reference_linkage_has_a_small_error_rate():
    both = read_files(DEMO, "reference_links/*").merge(
        read_files(DEMO, "truth/links.csv"), on="admission_id", how="left", suffixes=("", "_true")
    )
    is_correct = (
        both[CASUALTY_KEY].to_numpy()
        == both[[f"{k}_true" for k in CASUALTY_KEY]].fillna("").to_numpy()
    ).all(1)
    assert 0.9 < is_correct.mean() < 0.995


def test_output_is_deterministic_for_a_seed(tmp_path):
    for name, seed in [("a", 5), ("b", 5), ("c", 6)]:
        simulate(tmp_path / name, seed=seed, **SMALL_SETTINGS)
    assert read_file_bytes(tmp_path / "a") == read_file_bytes(tmp_path / "b")
    assert not read_files(tmp_path / "a", "hes/*").equals(read_files(tmp_path / "c", "hes/*"))


def test_a_previous_output_directory_is_replaced(tmp_path):
    directory = shutil.copytree(DEMO, tmp_path / "with space")
    assert json.loads((directory / "simulation.json").read_text())["format_version"] == 1
    simulate(directory, **SMALL_SETTINGS)
    simulate(tmp_path / "new", **SMALL_SETTINGS)
    assert read_file_bytes(directory) == read_file_bytes(tmp_path / "new")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["new", "with space"]


@pytest.mark.parametrize("name", ["notes.txt", "simulation.json"])
def test_a_directory_without_a_valid_manifest_is_preserved(tmp_path, name):
    (tmp_path / name).write_text("{}")
    with pytest.raises(FileExistsError, match="no valid simulation"):
        simulate(tmp_path, **SMALL_SETTINGS)
    assert read_file_bytes(tmp_path) == {name: b"{}"}


@pytest.mark.parametrize("name", ["hes/mine.txt", "postcodes/nspl.csv"])
def test_an_added_or_modified_file_is_preserved(tmp_path, name):
    simulate(tmp_path, **SMALL_SETTINGS)
    (tmp_path / name).write_text("mine")
    before = read_file_bytes(tmp_path)
    with pytest.raises(FileExistsError, match="added or changed"):
        simulate(tmp_path, **SMALL_SETTINGS)
    assert read_file_bytes(tmp_path) == before


def test_an_edit_that_keeps_the_size_is_detected(tmp_path):
    simulate(tmp_path, **SMALL_SETTINGS)
    path = tmp_path / "truth" / "journeys.csv"
    path.write_bytes(path.read_bytes().replace(b"work", b"walk"))
    with pytest.raises(FileExistsError, match="added or changed"):
        simulate(tmp_path, **SMALL_SETTINGS)


def test_a_failed_run_keeps_the_previous_output(tmp_path):
    simulate(tmp_path, **SMALL_SETTINGS)
    before = read_file_bytes(tmp_path)
    with pytest.raises(ValueError, match="HES covers England"):
        simulate(tmp_path, scale=0.01, years=[2023], forces=[62])
    assert read_file_bytes(tmp_path) == before


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ({"scale": 0}, "scale"),
        ({"scale": float("nan")}, "scale"),
        ({"years": []}, "at least one year"),
        ({"forces": [2]}, "Police forces"),
        ({"seed": -1}, "seed"),
        ({"profile": "awful"}, "low, typical, high"),
        ({"police_lsoa_year": 2001}, "2011 or 2021"),
        ({"reference_share": 2}, "reference_share"),
    ],
)
def test_an_invalid_setting_raises_an_error_that_names_it(tmp_path, setting, message):
    with pytest.raises(ValueError, match=message):
        simulate(tmp_path / "out", **SMALL_SETTINGS | setting)
    assert list(tmp_path.iterdir()) == []


def test_a_rate_is_a_probability():
    with pytest.raises(ValueError, match="age_wrong"):
        ErrorRates(age_wrong=8)


@pytest.mark.parametrize("seed", range(4))
def test_a_minimal_scale_succeeds(tmp_path, seed):
    summary = simulate(
        tmp_path,
        scale=0.00003,
        years=[2016, 2025],
        seed=seed,
        reference_share=0.5,
        scenario=Scenario() if seed % 2 else None,
    )
    assert len(read_files(tmp_path, "hes/*")) == summary.episodes > 0


def test_no_admissions_means_no_hes_directory(tmp_path):
    simulate(tmp_path, admissions_per_casualty=0, **SMALL_SETTINGS)
    assert not (tmp_path / "hes").exists()
    assert len(read_files(tmp_path, "stats19/*vehicle*")) == len(
        read_files(tmp_path, "truth/journeys.csv")
    )


def test_lsoa_only_output_has_the_same_people_and_no_postcode(tmp_path):
    settings = SMALL_SETTINGS | {"scale": 0.05}
    simulate(tmp_path / "full", **settings)
    simulate(tmp_path / "lsoa", lsoa_only=True, police_lsoa_year=2021, **settings)
    full, lsoa = tmp_path / "full", tmp_path / "lsoa"
    assert read_files(lsoa, "hes/*").equals(read_files(full, "hes/*").drop(columns="homeadd"))
    assert read_file_bytes(lsoa / "truth") == read_file_bytes(full / "truth")
    assert "casualty_postcode" not in read_files(lsoa, "stats19/*")
    assert list(read_file_bytes(lsoa / "postcodes")) == ["lsoa-centres.csv"]

    to_2011 = read_files(lsoa, "postcodes/*").set_index("lsoacd").lsoa11cd
    new, old = (read_files(f, "stats19/*casualty-2*").lsoa_of_casualty for f in (lsoa, full))
    assert (new != old).any()
    assert new.map(to_2011).fillna("-1").equals(old)


@pytest.fixture(scope="module")
def unfiltered(tmp_path_factory):
    directory = tmp_path_factory.mktemp("unfiltered")
    simulate(directory, unfiltered_hes=True, lsoa_only=True, **SMALL_SETTINGS)
    return directory


def test_unfiltered_hes_contains_the_same_episodes_among_300_times_as_many(unfiltered, tmp_path):
    simulate(tmp_path, lsoa_only=True, **SMALL_SETTINGS)
    narrow, wide = read_files(tmp_path, "hes/*"), read_files(unfiltered, "hes/*")
    assert wide.shape == (300 * len(narrow), 265)
    assert wide.epikey.is_unique
    kept = wide.loc[wide.cause != "", narrow.columns].sort_values("epikey", ignore_index=True)
    assert kept.equals(narrow.sort_values("epikey", ignore_index=True))


@needs_shared
def test_headers_are_those_of_real_files(unfiltered):
    def read_header(path):
        return path.read_text("utf-8-sig").splitlines()[0].strip()

    for layout, year in [("A_camelcase", 2021), ("B_accident_index", 2022), ("C_2025", 2023)]:
        for name in ["collision", "vehicle", "casualty"]:
            real = SHARED / "stats19" / "layouts" / f"{layout}_{name}.txt"
            assert read_header(DEMO / "stats19" / f"simulated-{name}-{year}.csv") == read_header(
                real
            )
    real = SHARED / "postcodes" / "layouts" / "nspl_2020_layout_UK_AB.csv"
    assert read_header(DEMO / "postcodes" / "nspl.csv") == read_header(real)
    real = SHARED / "hes" / "dars_apc_column_list.txt"
    assert read_header(next((unfiltered / "hes").iterdir())) == read_header(real)
