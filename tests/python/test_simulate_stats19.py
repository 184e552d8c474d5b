import pandas as pd
import pytest
from harness import SHARED, needs_shared
from simulated_files import read_files

from road_casualties.simulate import draw_stats19, simulate


def draw_journeys(**settings):
    records = draw_stats19(**settings)
    collisions = records.collisions[["collision_index", "police_force", "collision_injury_based"]]
    rows = records.vehicles.merge(records.truth).merge(collisions)
    code, is_2011_specification = rows.journey_purpose_code, rows.specification == 2011
    force_year = [rows.police_force, rows.collision_year]
    other = ((code == 5) & is_2011_specification).groupby(force_year).transform("sum")
    stated = ((code <= 5) & is_2011_specification).groupby(force_year).transform("sum")
    is_active = (other >= 100) & (other >= 0.1 * stated) & (rows.collision_year <= 2023)
    return records, rows.assign(
        is_active=is_active, is_unknown=(code == 6) | ((code == 5) & ~is_active)
    )


@pytest.fixture(scope="module")
def national():
    return draw_journeys()


def test_national_size_is_that_of_dfts_note(national):
    records, rows = national
    assert len(rows) == pytest.approx(2_038_856, rel=0.005)
    assert len(records.casualties) == pytest.approx(1_400_000, rel=0.02)
    assert rows.is_unknown.mean() == pytest.approx(0.599, abs=0.015)
    # The files of 2016 to 2019 are in layouts that cannot show CRASH.
    is_crash = (rows.collision_year < 2020) | (
        (rows.collision_injury_based == 1) & (rows.police_force != 1)
    )
    is_training = ~rows.is_unknown & ((rows.specification == 2024) | (rows.is_active & is_crash))
    assert is_training.sum() == pytest.approx(522_632, rel=0.04)
    assert rows.is_work[is_training].mean() == pytest.approx(126_188 / 522_632, abs=0.015)


def test_forces_differ_in_system_and_in_when_they_switch(national):
    records, rows = national
    by_year = rows.groupby("collision_year").specification.agg(set)
    assert by_year[[2023, 2024, 2025]].tolist() == [{2011}, {2011, 2024}, {2024}]
    switched = records.collisions[records.collisions.specification == 2024]
    assert switched.groupby("police_force").collision_date.min().dt.month.nunique() > 6
    in_2023 = rows[rows.collision_year == 2023]
    assert len(in_2023[["is_active", "collision_injury_based"]].drop_duplicates()) == 4


def test_a_recorded_purpose_is_the_true_one(national):
    recorded = national[1].query("journey_purpose_code != 6")
    columns = ["specification", "journey_purpose_code", "journey_purpose"]
    assert set(recorded[columns].drop_duplicates().itertuples(index=False, name=None)) == {
        (2011, 1, "work"),
        (2011, 2, "commuting"),
        (2011, 3, "education"),
        (2011, 5, "personal"),
        (2024, 1, "work"),
        (2024, 2, "commuting"),
        (2024, 7, "education"),
        (2024, 9, "personal"),
    }


def test_business_rules_apply_to_the_types_that_dft_lists(national):
    rows = national[1].query("is_work_after_rules and not is_work")
    is_commuting = rows.vehicle_type.isin([8, 19]) & (rows.journey_purpose_code == 2)
    assert set(rows.vehicle_type[~is_commuting]) == {11, 17, 18, 20, 21}
    assert set(rows.vehicle_type[is_commuting]) == {8, 19}


def test_adjusted_severity_adds_up_and_leaves_deaths_out(national):
    casualties = national[0].casualties
    serious = casualties.casualty_adjusted_severity_serious
    total = serious + casualties.casualty_adjusted_severity_slight
    assert (total.round(5) == (casualties.casualty_severity != 1)).all()
    is_not_injury_based = casualties.casualty_injury_based == 0
    assert serious[is_not_injury_based].mean() == pytest.approx(
        serious[~is_not_injury_based].mean(), rel=0.02
    )
    assert (casualties.casualty_severity[is_not_injury_based] == 2).mean() < 0.8 * serious[
        is_not_injury_based
    ].mean()


def compute_estimate_ratios(rows):
    """Return DfT's estimate divided by the true count, by group, given the true model."""
    unknown = rows[rows.is_unknown]
    factor = unknown.vehicle_type.map(
        {8: 0.42, 9: 0.42, 10: 0.42, 1: 0.398, 19: 0} | dict.fromkeys([2, 3, 4, 5, 97], 0.478)
    ).fillna(0.224)
    is_adjusted = (unknown.specification == 2011) & ~unknown.is_active
    estimate = unknown.true_probability * (1 - factor * is_adjusted)
    groups = [is_adjusted, unknown.vehicle_type.where(unknown.vehicle_type.isin([9, 19]), 0)]
    return estimate.groupby(groups).sum() / unknown.is_work.groupby(groups).sum()


def test_dfts_estimator_is_unbiased_only_under_its_assumptions(national):
    _, assumed = draw_journeys(scale=3, years=[2023, 2024], dft_assumptions=True)
    assert compute_estimate_ratios(assumed).tolist() == pytest.approx([1] * 6, abs=0.02)
    assert (compute_estimate_ratios(national[1]) - 1).abs().max() > 0.1


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    settings = {"scale": 0.01, "years": range(2021, 2026), "seed": 8}
    directory = tmp_path_factory.mktemp("written")
    simulate(directory, admissions_per_casualty=0, **settings)
    return directory, draw_stats19(**settings)


def test_the_files_hold_the_records_drawn_in_memory(written):
    directory, records = written
    vehicles = read_files(directory, "stats19/*vehicle*")
    historic = vehicles.journey_purpose_of_driver_historic
    code = historic.mask(historic == "-1").fillna(vehicles.journey_purpose_of_driver)
    assert code.astype(int).tolist() == records.vehicles.journey_purpose_code.tolist()
    assert (historic == "-1").tolist() == (records.vehicles.specification == 2024).tolist()
    assert set(vehicles.journey_purpose_of_driver[historic == "5"]) == {"6"}
    ages = read_files(directory, "stats19/*casualty-2*").age_of_casualty
    assert ages.astype(int).tolist() == records.casualties.age_of_casualty.tolist()


@needs_shared
def test_every_code_is_in_dfts_guide(written):
    guide = pd.read_csv(SHARED / "stats19" / "data_guide_2024.csv", dtype=str)
    codes = guide.groupby("field name")["code/format"].agg(set)
    codes["junction_detail"].add("19")  # In DfT's files, but not in its guide.
    coded = codes[codes.map(len) > 3]
    checked_count = 0
    for name in ["collision", "vehicle", "casualty"]:
        rows = read_files(written[0], f"stats19/*{name}-202[345]*")
        for column in rows.columns.intersection(coded.index):
            assert set(rows[column]) - {"-1"} <= coded[column] or column == "speed_limit", column
            checked_count += 1
    assert checked_count > 40
