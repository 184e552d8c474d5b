"""Checks of `plant` that each need their own dbt run, or the real national files."""

import shutil

import pandas as pd
import pytest
from harness import DEMO, SHARED, needs_shared
from simulated_files import read_documented_examples, read_file_bytes, read_files, read_spells

from road_casualties.simulate import PROFILES, plant, simulate

NSPL = DEMO / "postcodes" / "nspl.csv"
CODE_POINT = SHARED / "postcodes" / "gb_postcodes_codepoint_2025_05.parquet"


@pytest.fixture
def source(tmp_path):
    ignored = shutil.ignore_patterns("*homes*")
    return shutil.copytree(DEMO / "stats19", tmp_path / "source", ignore=ignored)


def test_the_documented_example_plants_three_directories(source, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(source, "data/real")
    shutil.copyfile(NSPL, "NSPL.csv")
    [example] = [example for example in read_documented_examples() if "plant(" in example]
    exec(example)
    outputs = [read_file_bytes(path) for path in tmp_path.glob("data/planted*/hes")]
    assert len({b"".join(output.values()) for output in outputs}) == 3


def test_files_that_already_have_addresses_are_refused(tmp_path):
    with pytest.raises(ValueError, match="already has casualties' addresses"):
        plant(DEMO, NSPL, tmp_path / "out")


def test_a_missing_table_raises_the_staging_layers_message(source, tmp_path):
    for path in source.glob("*vehicle*"):
        path.unlink()
    with pytest.raises(ValueError, match="no file of vehicles") as error:
        plant(source, NSPL, tmp_path / "out")
    assert "dbt" not in str(error.value)
    assert not (tmp_path / "out").exists()


def test_a_file_that_is_not_a_postcode_lookup_is_refused(source, tmp_path):
    (tmp_path / "lookup.csv").write_text("name,value\na,1\n")
    with pytest.raises(ValueError, match=r"postcode|NSPL"):
        plant(source, tmp_path / "lookup.csv", tmp_path / "out")


def test_years_before_the_driving_for_work_period_are_planted(tmp_path):
    settings = {"scale": 0.005, "mix_layouts": False, "admissions_per_casualty": 0}
    source = simulate(tmp_path / "source", years=[2004, 2005, 2024], **settings).directory
    for path in source.glob("stats19/*homes*"):
        path.unlink()
    plant(source, source / "postcodes" / "nspl.csv", tmp_path / "out")
    links = read_files(tmp_path / "out", "truth/links.csv")
    assert set(links.collision_index.str[:4]) == {"2005", "2024"}


@needs_shared
@pytest.mark.parametrize(
    "name", ["nspl_2020_layout_UK_AB.csv", "nspl_2025_layout.csv", "onspd_2023_layout_AB.csv"]
)
def test_each_real_postcode_layout_is_read(source, tmp_path, name):
    real = read_files(SHARED / "postcodes" / "layouts", name).assign(doterm="")
    real.to_csv(tmp_path / name, index=False)
    plant(source, tmp_path / name, tmp_path / "out", years=[2021])
    written = read_files(tmp_path / "out", "postcodes/nspl.csv").merge(
        real, on="pcds", suffixes=("", "_real")
    )
    assert written.pfa.equals(written.pfa23cd if "pfa23cd" in written else written.pfa_real)
    # ONS's own eastings check the projection.
    easting = written.east1m if "east1m" in written else written.oseast1m_real
    assert (written.oseast1m.astype(int) - easting.astype(int)).abs().max() < 10


@needs_shared
def test_real_2017_and_2024_get_about_the_intended_admissions(tmp_path):
    for name in ["gb-2017", "west-yorkshire-2024"]:
        shutil.copytree(SHARED / "stats19" / name, tmp_path / "in", dirs_exist_ok=True)
    output_directory, centres = tmp_path / "out", SHARED / "postcodes" / "lsoa_latlong.csv"
    summary = plant(
        tmp_path / "in", CODE_POINT, output_directory, lsoa_centres=centres, police_lsoa_year=2021
    )
    assert summary.casualties == 170_993 + 5_240
    first = read_spells(output_directory).query("kind == 'first'")
    assert (first.admidate < "2019").sum() == pytest.approx(38_000, rel=0.02)

    homes = read_files(output_directory, "stats19/*homes-2017*")
    is_missing = ~homes.casualty_postcode.str.contains(" ")
    assert is_missing.mean() == pytest.approx(PROFILES["typical"].police_postcode_missing, abs=0.01)
    # 2021 added English codes after E01033768.
    assert 0.02 < homes.lsoa_of_casualty.between("E01033769", "E02").mean() < 0.08
    areas = pd.read_csv(
        output_directory / "postcodes" / "nspl.csv", usecols=["pcds", "pfa"], index_col="pcds"
    ).pfa
    assert areas[["SW1A 2AA", "LS1 1UR", "CF10 3ND"]].tolist() == [
        "E23000001",
        "E23000010",
        "W15000003",
    ]
