"""What each dbt Python model does: read relations, call the library, return a table."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from duckdb import DuckDBPyRelation
from scipy.special import expit, logit

from road_casualties.errors import UserError
from road_casualties.relations import fetch_rows
from road_casualties.work import boosted
from road_casualties.work.design import Pooling
from road_casualties.work.fit import fit_model
from road_casualties.work.model import Model, clip_probabilities
from road_casualties.work.predictors import PREDICTORS, EncodedPredictors
from road_casualties.work.saved import SAVED_SCHEMA, read_model, write_model
from road_casualties.work.validation import (
    assign_group_folds,
    create_logistic_predictor,
    predict_out_of_fold,
)

KEYS = ["collision_id", "vehicle_reference"]
BATCH_ROWS = 500_000
HELD_OUT_GROUPS = {"forces": "police_force", "years": "collision_year"}
SCORE_SCHEMA = pa.schema(
    {
        "collision_id": pa.int32(),
        "vehicle_reference": pa.int32(),
        "model_probability": pa.float64(),
        "force_neutral_model_probability": pa.float64(),
    }
)
PREDICTION_SCHEMA = pa.schema(
    {
        "model": pa.string(),
        "held_out": pa.string(),
        "collision_id": pa.int32(),
        "vehicle_reference": pa.int32(),
        "is_work": pa.bool_(),
        "probability": pa.float64(),
    }
)


def fetch_row(relation: DuckDBPyRelation) -> dict[str, Any]:
    return fetch_rows(relation)[0]


def load_model(terms: DuckDBPyRelation) -> Model:
    return Model.from_table(terms.to_arrow_table())


def load_supplied_model(
    national: DuckDBPyRelation, selection: dict[str, Any], settings: dict[str, Any]
) -> pa.Table:
    """Return the saved or shipped model that `selection` names, or no rows for a fit."""
    source = selection["model_source"]
    if settings["work_model"] == "boosted" and (
        source != "input" or settings["work_save_model_to"]
    ):
        raise UserError(
            "Only the logistic model can be saved or loaded. Set work_model to logistic, or unset"
            " work_model_file, work_save_model_to and work_model_source."
        )
    if source == "saved" and settings["work_model_source"] != "auto":
        raise UserError("Set work_model_file or work_model_source, not both.")
    if source == "saved":
        path = Path(settings["work_model_file"]).expanduser()
        table = read_model(path, selection["is_simulated"])
    elif source == "national":
        table = national.select(*SAVED_SCHEMA.names).to_arrow_table()
    else:
        table = SAVED_SCHEMA.empty_table()
    return _add_model_source(table, source)


def fit_or_load_model(
    training: DuckDBPyRelation,
    supplied: DuckDBPyRelation,
    national: DuckDBPyRelation,
    selection: dict[str, Any],
    settings: dict[str, Any],
) -> pa.Table:
    """Return the logistic model's terms. The shipped model replaces a failed fit, if allowed."""
    source = selection["model_source"]
    if source != "input":
        return _add_model_source(load_model(supplied).to_table(), source)
    vehicles = _fetch_sorted(training)
    records, is_work = (
        EncodedPredictors.encode(vehicles),
        vehicles["is_work"].to_numpy(bool, copy=True),
    )
    del vehicles  # Free memory before scikit-learn's solver, which is the build's peak.
    try:
        model = fit_model(records, is_work, _get_pooling(settings))
    except UserError:
        if not selection["is_national_model_allowed"]:
            raise
        model, source = load_model(national), "national"
    return _add_model_source(model.to_table(), source)


def _add_model_source(table: pa.Table, source: str) -> pa.Table:
    return table.append_column("model_source", pa.repeat(source, len(table)))


def score_vehicles(
    vehicles: DuckDBPyRelation,
    training: DuckDBPyRelation,
    extras: DuckDBPyRelation,
    model: Model,
    settings: dict[str, Any],
) -> pa.RecordBatchReader:
    """The chosen model's probability for every vehicle, a batch at a time."""
    vehicles = vehicles.select(*KEYS, *PREDICTORS)
    if not vehicles.limit(1).fetchall():
        raise UserError(
            "No collision is in the chosen years. Check work_first_year and work_last_year."
        )
    booster = None
    if settings["work_model"] == "boosted":
        vehicles, training_set = (
            vehicles.join(extras, KEYS),
            _fetch_sorted(training.join(extras, KEYS)),
        )
        booster = boosted.fit_boosted_model(
            training_set, training_set["is_work"].to_numpy(bool), _get_pooling(settings)
        )

    def score_batches() -> Iterator[pa.RecordBatch]:
        for batch in reader:
            frame = batch.to_pandas()
            log_odds = (
                logit(booster.predict(frame))
                if booster
                else model.predict_log_odds(EncodedPredictors.encode(frame))
            )
            shifts = model.get_force_neutral_shifts(frame["police_force"].to_numpy())
            scores = [clip_probabilities(expit(values)) for values in (log_odds, log_odds + shifts)]
            yield pa.record_batch([*batch.select(KEYS).columns, *scores], schema=SCORE_SCHEMA)

    reader = vehicles.to_arrow_reader(BATCH_ROWS)
    return pa.RecordBatchReader.from_batches(SCORE_SCHEMA, score_batches())


def predict_held_out(
    training: DuckDBPyRelation,
    extras: DuckDBPyRelation,
    terms: DuckDBPyRelation,
    settings: dict[str, Any],
    schemes: list[str],
) -> pa.Table:
    """Out-of-sample probabilities with `folds`, `forces` or `years` held out."""
    model = load_model(terms)
    is_boosted = settings["work_model"] == "boosted"
    vehicles = _fetch_sorted(training.join(extras, KEYS) if is_boosted else training)
    records, is_work = EncodedPredictors.encode(vehicles), vehicles["is_work"].to_numpy(bool)

    def to_table(name: str, held_out: str, probabilities: np.ndarray) -> pa.Table:
        labels = [pa.repeat(label, len(vehicles)) for label in (name, held_out)]
        keys = [vehicles[key] for key in KEYS]
        return pa.table([*labels, *keys, is_work, probabilities], schema=PREDICTION_SCHEMA)

    tables = [PREDICTION_SCHEMA.empty_table()]
    if terms.filter("model_source != 'input'").limit(1).fetchall():
        # A supplied model is validated as it is, on this input's known purposes.
        if "folds" in schemes:
            tables.append(to_table("logistic", "none", model.predict(records)))
        return pa.concat_tables(tables)

    predictors = {
        "logistic": create_logistic_predictor(model, records, is_work, _get_pooling(settings))
    }
    if is_boosted:
        predictors["boosted"] = boosted.create_predictor(vehicles, is_work, _get_pooling(settings))
    for scheme in schemes:
        folds: np.ndarray | None = vehicles["fold"].to_numpy()
        if scheme in HELD_OUT_GROUPS:
            folds = assign_group_folds(vehicles[HELD_OUT_GROUPS[scheme]].to_numpy(), is_work)
        if folds is not None:
            tables += [
                to_table(name, scheme, predict_out_of_fold(p, folds))
                for name, p in predictors.items()
            ]
    return pa.concat_tables(tables)


def save_model(
    model: Model,
    force_years: DuckDBPyRelation,
    factors: DuckDBPyRelation,
    settings: dict[str, Any],
    is_simulated: bool,
) -> pa.Table:
    """Write the file that work_save_model_to names, if any. Returns one row per file written."""
    names = [settings["work_save_model_to"]] if settings["work_save_model_to"] else []
    if names and settings["work_model_file"]:
        raise UserError("This run fits no model to save. Copy the work_model_file instead.")
    for name in names:
        path = Path(name).expanduser()
        write_model(
            path, model, force_years.to_arrow_table(), factors.to_arrow_table(), is_simulated
        )
    return pa.table({"file_name": pa.array([Path(name).name for name in names], pa.string())})


def _fetch_sorted(vehicles: DuckDBPyRelation) -> pd.DataFrame:
    """The training set, some 60 bytes a record, in the fixed order that repeatable sums need."""
    return vehicles.order(", ".join(KEYS)).df()


def _get_pooling(settings: dict[str, Any]) -> Pooling:
    return Pooling(settings["work_force_minimum_records"], settings["work_level_minimum_records"])
