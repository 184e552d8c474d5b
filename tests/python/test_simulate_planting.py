"""Each staging runs dbt, so these tests share one. tests/validation has those that cannot."""

import gzip
import shutil

import pandas as pd
import pytest
from harness import DEMO
from simulated_files import CASUALTY_KEY, read_file_bytes, read_files, read_spells

from road_casualties.simulate import (
    ErrorRates,
    Scenario,
    StagedInputs,
    derive_extract,
    plant,
    plant_staged,
)

NSPL = DEMO / "postcodes" / "nspl.csv"
SOUTH_YORKSHIRE = 14


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """The demo as open data in three layouts, with 2021 gzipped and 2023 shuffled and repeated."""
    directory = tmp_path_factory.mktemp("planting") / "open data" / "stats19"
    shutil.copytree(DEMO / "stats19", directory, ignore=shutil.ignore_patterns("*homes*"))
    for path in directory.glob("*2021.csv"):
        text = b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n")
        path.with_suffix(".csv.gz").write_bytes(gzip.compress(text))
        path.unlink()
    for path in list(directory.glob("*2023.csv")):
        rows = pd.read_csv(path, dtype=str).sample(frac=1, random_state=1)
        rows.to_csv(path, index=False)
        rows.to_csv(path.with_name("again-" + path.name), index=False)
    return directory


@pytest.fixture(scope="module")
def inputs(source):
    return StagedInputs(source.parent, NSPL)


@pytest.mark.slow
def test_planting_copies_the_files_and_gives_each_casualty_one_address(source, inputs, tmp_path):
    summary = plant_staged(inputs, tmp_path)
    copied = read_file_bytes(tmp_path / "stats19")
    assert {name: copied[name] for name in copied if "homes" not in name} == read_file_bytes(source)
    addresses = read_files(tmp_path, "stats19/*homes*")
    assert addresses[CASUALTY_KEY].equals(read_files(DEMO, "stats19/*casualty-2*")[CASUALTY_KEY])
    links = read_files(tmp_path, "truth/links.csv").merge(addresses).merge(read_spells(tmp_path))
    assert len(links) == summary.true_links > 150
    assert set(links.collision_index.str[:4]) == {"2021", "2022", "2023", "2024"}


def test_reusing_staged_inputs_does_not_change_the_output(inputs, tmp_path):
    for name, seed in [("a", 5), ("b", 6), ("c", 5)]:
        plant_staged(inputs, tmp_path / name, seed=seed, years=[2023])
    assert read_file_bytes(tmp_path / "a") == read_file_bytes(tmp_path / "c")
    assert read_file_bytes(tmp_path / "a" / "hes") != read_file_bytes(tmp_path / "b" / "hes")


def test_a_home_lies_inside_the_lsoa_that_the_file_gives(inputs, tmp_path):
    rates = ErrorRates(police_postcode_mistyped=0, police_postcode_outdated=0.5)
    plant_staged(inputs, tmp_path / "out", profile=rates)
    rows = (
        read_files(tmp_path / "out", "stats19/*homes*")
        .merge(read_files(DEMO, "stats19/*casualty-2*"), on=CASUALTY_KEY, suffixes=("", "_real"))
        .merge(read_files(DEMO, "postcodes/nspl.csv"), left_on="casualty_postcode", right_on="pcds")
    )
    is_given = rows.lsoa_of_casualty_real.fillna("-1") != "-1"
    assert 0.5 < is_given.mean() < 0.9
    assert set(rows.lsoa_of_casualty[is_given]) == {""}
    assert rows.lsoa11.equals(rows.lsoa_of_casualty_real.where(is_given, rows.lsoa_of_casualty))


def test_a_police_extract_filters_planted_files_of_every_layout(inputs, tmp_path):
    plant_staged(inputs, tmp_path / "planted", scenario=Scenario())
    derive_extract(tmp_path / "planted", tmp_path / "extract", police_forces=[SOUTH_YORKSHIRE])
    collisions = read_files(DEMO, "stats19/*collision*")
    keys = collisions.collision_index[collisions.police_force == str(SOUTH_YORKSHIRE)]
    for name in ["collision", "vehicle", "casualty"]:
        pattern = f"stats19/simulated-{name}-2*"
        expected = read_files(DEMO, pattern).collision_index
        actual = read_files(tmp_path / "extract", pattern).collision_index
        assert sorted(actual) == sorted(expected[expected.isin(keys)])


def test_invalid_arguments_raise_errors_that_name_them(source, inputs, tmp_path):
    output_directory = tmp_path / "output"
    with pytest.raises(ValueError, match="overlaps the input"):
        plant(source, NSPL, source.parent)
    with pytest.raises(FileNotFoundError, match="nowhere"):
        plant(source, tmp_path / "nowhere.csv", output_directory)
    with pytest.raises(ValueError, match="low, typical, high"):
        plant(source, NSPL, output_directory, profile="awful")
    with pytest.raises(ValueError, match="no collisions in 2019"):
        plant_staged(inputs, output_directory, years=[2019, 2021])
    with pytest.raises(ValueError, match="police_lsoa_year=2021 requires"):
        plant_staged(inputs, output_directory, police_lsoa_year=2021)
    assert not output_directory.exists()
