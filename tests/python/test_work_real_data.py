"""Driving for work on real STATS19 files. Expected values are DfT's, or counted in the files."""

import duckdb
import pandas as pd
import pytest
import statsmodels.api as sm
from harness import SHARED, needs_shared, run_build
from sklearn.metrics import brier_score_loss, roc_auc_score
from work_extracts import link_files
from work_inputs import build_reference_design

from road_casualties.work import steps

PURPOSES = (
    "select vehicles, work_vehicles, non_work_vehicles, unknown_vehicles from work_purpose_by_year"
)
TABLE_1_2017 = [238926, 36709, 52349, 149868]
# Counted in the vehicle file: codes 1; 2, 7, 8 and 9; and 6.
WEST_YORKSHIRE_PURPOSES = [7355, 925, 3150, 3280]
HEADLINES = "from work_estimates where area_type = 'total' and breakdown = 'all'"

pytestmark = needs_shared


def fetch_mapping(build, sql):
    return dict(build.query(sql).to_numpy().tolist())


def fetch_rows(build, sql):
    return build.query(sql).to_numpy().tolist()


@pytest.fixture
def tables(gb_2017):
    with duckdb.connect(gb_2017.database, read_only=True) as connection:
        connection.sql("set search_path = 'main,driving_for_work,settings'")
        yield connection.table


def test_2017_gives_dfts_table_1(gb_2017):
    assert fetch_rows(gb_2017, PURPOSES) == [TABLE_1_2017]
    totals = fetch_mapping(gb_2017, "select journey_purpose, vehicles from work_purpose_totals")
    assert totals == dict(zip(["work", "non_work", "unknown"], TABLE_1_2017[1:], strict=True))
    counts = "select (select count(*) from work_collisions), count(*) from work_casualties"
    assert fetch_rows(gb_2017, counts) == [[129982, 170993]]
    outcomes = "select outcome, count(*) from work_dft_comparison group by all"
    assert fetch_mapping(gb_2017, outcomes) == {"match": 5, "not_comparable": 77}


def test_2017_training_set_and_factors_equal_counts_in_the_vehicle_file(gb_2017):
    directory = SHARED / "stats19" / "gb-2017" / "stats19"
    collisions, vehicles = (
        pd.read_csv(next(directory.glob(f"*{name}*")), dtype={"Accident_Index": str})
        for name in ("Accidents", "Vehicles")
    )
    vehicles = vehicles.merge(collisions[["Accident_Index", "Police_Force"]])
    purpose = vehicles.Journey_Purpose_of_Driver
    other, stated = (
        flags.groupby(vehicles.Police_Force).transform("sum")
        for flags in (purpose == 5, purpose.between(1, 5))
    )
    is_active = (other >= 100) & (other >= stated / 10)
    training = "select training_records, work_journeys from work_training_summary"
    assert fetch_rows(gb_2017, training) == [
        [(is_active & purpose.between(1, 5)).sum(), (is_active & (purpose == 1)).sum()]
    ]
    groups = {
        "car": [8, 9, 10],
        "motorcycle": [2, 3, 4, 5, 23, 97],
        "pedal_cycle": [1],
        "other": [-1, 16, 17, 18, 22, 90, 98],
    }
    is_counted = is_active & ~purpose.between(1, 4)
    expected = {
        name: (purpose[is_counted & vehicles.Vehicle_Type.isin(types)] == 5).mean()
        for name, types in groups.items()
    }
    factors = "select adjustment_group, adjustment_factor from work_adjustment_factors"
    assert fetch_mapping(gb_2017, factors) == pytest.approx(expected)


def test_2017_validation_measures_agree_with_scikit_learn(gb_2017):
    measures = fetch_mapping(gb_2017, "select measure, value from work_model_validation")
    folds = gb_2017.query("from driving_for_work.work_fold_predictions")
    assert measures["auc"] == pytest.approx(roc_auc_score(folds.is_work, folds.probability))
    assert measures["brier"] == pytest.approx(brier_score_loss(folds.is_work, folds.probability))


def test_2017_probabilities_agree_with_statsmodels(gb_2017):
    training = gb_2017.query(
        "from driving_for_work.work_training_vehicles inner join driving_for_work.work_model_scores"
        " using (collision_id, vehicle_reference)"
    )
    is_work = training.is_work.to_numpy()
    expected = sm.Logit(is_work, build_reference_design(training)).fit(
        disp=False, warn_convergence=False
    )
    assert abs(training.model_probability - expected.predict()).max() < 1e-6


@pytest.mark.slow
def test_boosting_reaches_its_auc_with_calibrated_probabilities(tables):
    settings = steps.fetch_row(tables("work_settings")) | {"work_model": "boosted"}
    predictions = steps.predict_held_out(
        tables("work_training_vehicles"),
        tables("work_extra_predictors"),
        tables("work_model_terms"),
        settings,
        ["folds"],
    ).to_pandas()
    boosted = predictions[predictions.model == "boosted"]
    assert roc_auc_score(boosted.is_work, boosted.probability) >= 0.88
    deciles = boosted.groupby(boosted.probability.rank(pct=True) // 0.10001)
    assert (deciles.is_work.mean() - deciles.probability.mean()).abs().max() < 0.02


@pytest.mark.slow
def test_a_saved_model_scores_west_yorkshire_and_reproduces_2017(gb_2017, tables, tmp_path):
    file = tmp_path / "national model.json"
    settings = {"work_save_model_to": file, "work_model_file": None}
    model = steps.load_model(tables("work_model_terms"))
    steps.save_model(
        model, tables("work_other_use"), tables("work_adjustment_factors"), settings, False
    )
    build = run_build(
        link_files(tmp_path / "data", "gb-2017", "west-yorkshire-2024"),
        tmp_path,
        select="+work_estimates +work_purpose_by_year",
        vars={"work_model_file": file},
    )

    probabilities = "from work_vehicles where collision_year = 2017 order by all"
    assert build.query(probabilities).equals(gb_2017.query(probabilities))
    training = "select training_records, is_saved_model from work_training_summary"
    assert fetch_rows(build, training) == [[47572, True]]
    scored = build.query("from work_vehicles where collision_year = 2024 and is_training_record")
    assert roc_auc_score(scored.journey_purpose == "work", scored.model_probability) > 0.75
    caution = f"select reliability_note {HEADLINES} and collision_year = 2024"
    assert build.query(caution).reliability_note.str.contains("little training data").all()
    assert build.query(caution).reliability_note.str.contains("fewer forces").all()
    assert fetch_rows(build, f"{PURPOSES} order by collision_year") == [
        TABLE_1_2017,
        WEST_YORKSHIRE_PURPOSES,
    ]
