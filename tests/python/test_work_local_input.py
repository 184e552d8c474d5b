"""Driving for work on real input that is not national."""

import pandas as pd
import pytest
from harness import needs_shared, run_build
from work_extracts import CASES, STATS19, get_largest_difference, get_totals, write_extract

from road_casualties.export.database import open_results
from road_casualties.export.work_report import create_work_release

pytestmark = needs_shared

LEEDS = "E08000035"


@pytest.fixture(scope="module")
def leeds(tmp_path_factory):
    """Leeds alone in 2024, under an authority code that the project does not know."""
    directory = tmp_path_factory.mktemp("leeds")
    data = write_extract(
        directory / "data",
        "west-yorkshire-2024",
        f"local_authority_ons_district = '{LEEDS}'",
        "'E08000099' as local_authority_ons_district, 'E08000099' as local_authority_highway",
    )
    return run_build(data, directory)


def test_one_authority_is_not_named_as_its_force(leeds):
    areas = leeds.query("select distinct area_type, area, area_code from work_estimates")
    assert sorted(areas.fillna("").to_numpy().tolist()) == [
        ["country", "England (part)", ""],
        ["highway_authority", "Leeds", LEEDS],
        ["local_authority", "Leeds", LEEDS],
        ["police_force", "West Yorkshire (part)", ""],
        ["total", "All areas in the input", ""],
    ]


def test_an_unknown_code_is_reported_and_placed_by_its_predecessor(leeds):
    collisions = pd.read_csv(STATS19 / "west-yorkshire-2024/stats19/accidents.csv", dtype=str)
    expected_count = (collisions.local_authority_ons_district == LEEDS).sum()
    unknown = leeds.query(
        "select recorded_code, placed_by, area, collisions from work_unknown_areas"
    )
    assert unknown.to_numpy().tolist() == [["E08000099", "predecessor", "Leeds", expected_count]]


def test_the_report_names_the_authority_and_the_shipped_model(leeds):
    assert leeds.query("from work_estimates").is_shipped_model.all()
    with open_results(leeds.database, None) as results:
        release = create_work_release(results)
    assert release.subtitle == "Leeds, 2024"
    assert "Of the 11 people killed" in release.points[1]
    cautions = " ".join(release.cautions)
    assert "national model that ships" in cautions
    assert "unknown local authority code" in cautions
    assert "West Yorkshire" not in " ".join(release.points)


@pytest.mark.slow
def test_output_of_rs_stats19_gives_the_coded_files_figures(tmp_path):
    control, mixed = (
        get_totals(run_build(CASES / "r-output" / name, tmp_path / name, select="+work_estimates"))
        for name in ("control", "mixed")
    )
    assert list(mixed.index) == list(control.index)
    assert get_largest_difference(mixed, control) < 1e-9
