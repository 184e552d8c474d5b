import json
from pathlib import Path

import duckdb
import pyarrow.compute as pc
import pytest
import statsmodels.api as sm
from harness import ROOT
from work_inputs import build_reference_design, make_training_set

from road_casualties.errors import UserError
from road_casualties.work import steps
from road_casualties.work.model import Model
from road_casualties.work.predictors import EncodedPredictors
from road_casualties.work.saved import read_model, write_model

# Fitted on work_inputs.make_training_set().
VERSION_1 = Path(__file__).with_name("samples") / "work_model_version_1.json"


def test_a_version_1_file_still_gives_its_probabilities():
    training = make_training_set()
    model = Model.from_table(read_model(VERSION_1, for_simulated_data=True))
    expected = (
        sm.Logit(training.is_work, build_reference_design(training)).fit(disp=False).predict()
    )
    assert model.predict(EncodedPredictors.encode(training)) == pytest.approx(expected, abs=1e-8)


def test_a_model_of_simulated_data_cannot_score_real_records():
    with pytest.raises(UserError, match="fitted on simulated data"):
        read_model(VERSION_1, for_simulated_data=False)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda file: file.update(format_version=2), "format version 2"),
        (lambda file: file.update(format="weights"), "not a saved driving-for-work model"),
        (lambda file: file["model"].pop(0), "damaged"),
        (lambda file: file["model"][0].update(value=None), "damaged"),
        (lambda file: file["model"].remove(find_knot(file)), "damaged"),
        (lambda file: file["force_year"].extend(file["force_year"]), "repeated"),
        (lambda file: file["adjustment_factor"][0].update(adjustment_factor=42), "outside 0 to 1"),
    ],
)
def test_a_damaged_file_is_refused(tmp_path, damage, message):
    file = json.loads(VERSION_1.read_text())
    damage(file)
    (tmp_path / "model.json").write_text(json.dumps(file))
    with pytest.raises(UserError, match=message):
        read_model(tmp_path / "model.json", for_simulated_data=True)


def find_knot(file):
    return next(row for row in file["model"] if row["part"] == "knot")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({}, "Cannot read work_model_file"),
        ({"work_model": "boosted"}, "Only the logistic"),
        ({"work_model_source": "input"}, "not both"),
    ],
)
def test_a_missing_file_or_conflicting_settings_are_explained(tmp_path, settings, message):
    defaults = {
        "work_model": "logistic",
        "work_model_source": "auto",
        "work_model_file": tmp_path / "no.json",
        "work_save_model_to": None,
    }
    selection = {"model_source": "saved", "is_simulated": False}
    with pytest.raises(UserError, match=message):
        steps.load_supplied_model(None, selection, defaults | settings)


def test_saving_replaces_only_a_saved_model(tmp_path):
    table = read_model(VERSION_1, for_simulated_data=True)
    force_years, factors = (
        table.filter(pc.field("part") == part) for part in ("force_year", "adjustment_factor")
    )
    path = tmp_path / "model.json"
    for _ in range(2):
        write_model(path, Model.from_table(table), force_years, factors, is_simulated=True)
    assert json.loads(path.read_text()) == json.loads(VERSION_1.read_text())
    path.write_text("admission_id,is_match\n1,true\n")
    with pytest.raises(UserError, match="is not a saved model"):
        write_model(path, Model.from_table(table), force_years, factors, is_simulated=True)
    assert path.read_text() == "admission_id,is_match\n1,true\n"


def test_the_shipped_model_replaces_a_failed_fit_only_where_allowed():
    training = duckdb.from_df(
        make_training_set(60).assign(collision_id=range(60), vehicle_reference=1)
    )
    national = duckdb.read_csv(
        str(ROOT / "seeds/national/national_work_model.csv"), dtype={"covariance": "double[]"}
    )
    settings = {"work_force_minimum_records": 100, "work_level_minimum_records": 30}

    def fit_or_load(is_allowed):
        selection = {"model_source": "input", "is_national_model_allowed": is_allowed}
        return steps.fit_or_load_model(training, None, national, selection, settings)

    assert set(fit_or_load(True)["model_source"].to_pylist()) == {"national"}
    with pytest.raises(UserError, match="the minimum is 50 of each"):
        fit_or_load(False)
