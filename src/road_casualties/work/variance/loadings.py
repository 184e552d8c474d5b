"""The parameters' covariance in a form from which SQL can take any estimate's model variance."""

import numpy as np
import pandas as pd
import pyarrow as pa
from duckdb import DuckDBPyRelation

from road_casualties.work.design import INTERCEPT
from road_casualties.work.model import Model
from road_casualties.work.predictors import PREDICTORS
from road_casualties.work.variance.parameters import Parameters


def compute_loadings(
    model: Model, vehicles: DuckDBPyRelation, factors: pd.DataFrame, vehicle_types: pd.DataFrame
) -> pa.Table:
    """Return B @ L, where B maps levels to parameters, whose covariance is L @ L.T."""
    [row] = vehicles.aggregate(
        ", ".join(f"list(distinct {name})" for name in PREDICTORS)
    ).fetchall()
    levels = {name: np.sort(values) for name, values in zip(PREDICTORS, row, strict=True)}
    parameters = Parameters.from_tables(model, factors, vehicle_types, levels["police_force"])
    eigenvalues, eigenvectors = np.linalg.eigh(parameters.covariance)
    term_count = len(model.design.terms)
    term_root, factor_root, force_root = np.split(
        eigenvectors * np.sqrt(eigenvalues.clip(min=0)),
        [term_count, term_count + parameters.factor_count],
    )
    loadings = {
        name: model.design.evaluate_basis(name, levels[name]) @ term_root for name in levels
    }
    # Each vehicle has exactly one force, so that predictor can carry the intercept.
    loadings["police_force"] += term_root[model.design.terms.index(INTERCEPT)]
    is_unseen = levels["police_force"][:, None] == parameters.unseen_forces
    loadings["police_force"] += is_unseen @ force_root
    adjusted_types = parameters.factor_indexes[parameters.factor_indexes >= 0]
    levels["listed_vehicle_type"] = adjusted_types.index.to_numpy()
    loadings["listed_vehicle_type"] = factor_root[adjusted_types.to_numpy()]
    return pa.concat_tables(_to_table(name, levels[name], loadings[name]) for name in levels)


def _to_table(predictor: str, levels: np.ndarray, loadings: np.ndarray) -> pa.Table:
    rows, components = np.nonzero(loadings)
    return pa.table(
        {
            "predictor": pa.repeat(predictor, len(rows)),
            "level": levels[rows].astype(np.int32),
            "component_number": components.astype(np.int32) + 1,
            "loading": loadings[rows, components],
        }
    )
