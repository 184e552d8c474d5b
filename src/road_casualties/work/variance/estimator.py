"""The variances of every estimate, computed a batch of collisions at a time."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from threading import Lock
from typing import Self

import numpy as np
import pandas as pd
import pyarrow as pa
from duckdb import DuckDBPyRelation
from scipy import sparse
from threadpoolctl import threadpool_limits

from road_casualties.work.model import Model
from road_casualties.work.variance.aggregations import Aggregation, Key, iterate_aggregations
from road_casualties.work.variance.events import VALUES
from road_casualties.work.variance.parameters import Parameters
from road_casualties.work.variance.sums import Severities, Sums

BATCH_COLLISIONS = 150_000
CONCURRENT_YEARS = 2
KEY_COLUMNS = ("collision_id", "vehicle_reference", "casualty_reference")


@dataclass(frozen=True)
class Geography:
    """Areas as sums of cells, each cell being one geographic unit or several."""

    cell_by_unit: np.ndarray
    area_ids: np.ndarray
    membership: sparse.csr_array

    @classmethod
    def from_units(cls, units: pd.DataFrame, cell_column: str) -> Self:
        """Build from `work_unit_areas`, merging the units that share a value of `cell_column`."""
        cells, cell_values = pd.factorize(units[cell_column], sort=True)
        areas, area_ids = pd.factorize(units["area_id"], sort=True)
        cell_by_unit = np.zeros(units["unit_id"].max() + 1, np.int32)
        cell_by_unit[units["unit_id"]] = cells
        membership = np.zeros((len(area_ids), len(cell_values)))
        membership[areas, cells] = 1
        return cls(cell_by_unit, np.asarray(area_ids), sparse.csr_array(membership))


class VarianceEstimator:
    """Reads `work_vehicle_dimensions` and `work_casualty_dimensions`."""

    def __init__(
        self,
        vehicles: DuckDBPyRelation,
        casualties: DuckDBPyRelation,
        units: pd.DataFrame,
        categories: pd.DataFrame,
        severities: pd.DataFrame,
        model: Model,
        factors: pd.DataFrame,
        vehicle_types: pd.DataFrame,
    ) -> None:
        self.vehicles, self.casualties = (
            _drop_text_columns(vehicles),
            _drop_text_columns(casualties),
        )
        forces = units["police_force"].to_numpy()
        self.parameters = Parameters.from_tables(model, factors, vehicle_types, forces)
        self.severities = Severities.from_seed(severities)
        self.unit_geography = Geography.from_units(units, "unit_id")
        self.force_geography = Geography.from_units(units[~units["is_local"]], "police_force")
        counts = categories.groupby("breakdown")["category_order"].max()
        self.categories = {str(name): range(1, count + 1) for name, count in counts.items()}
        self.connection_lock = Lock()

    def compute_variances(self) -> pa.Table:
        """Return a row for each uncertain estimate, with a null year for all years together."""
        years = self.casualties.select("collision_year").distinct().order("1").fetchall()
        tables: list[pa.Table] = []
        totals: dict[Key, Sums] = {}
        with threadpool_limits(1), ThreadPoolExecutor(CONCURRENT_YEARS) as pool:
            for sums, year_tables in pool.map(lambda row: self._process_year(*row), years):
                tables += year_tables
                totals = _add_sums(totals, sums)
            if len(years) > 1:
                tables += [self._to_table(key, sums, None) for key, sums in totals.items()]
        return pa.concat_tables(tables)

    def _process_year(self, year: int) -> tuple[dict[Key, Sums], list[pa.Table]]:
        with self.connection_lock:
            vehicles, casualties = (
                records.filter(f"collision_year = {year}").to_arrow_table()
                for records in (self.vehicles, self.casualties)
            )
        totals: dict[Key, Sums] = {}
        for vehicle_batch, casualty_batch in _iterate_batches(vehicles, casualties):
            aggregations = iterate_aggregations(
                vehicle_batch, casualty_batch, self.categories, self.parameters
            )
            totals = _add_sums(totals, {each.key: self._sum_records(each) for each in aggregations})
        return totals, [self._to_table(key, sums, year) for key, sums in totals.items()]

    def _get_geography(self, key: Key) -> Geography:
        """Authorities have the same breakdowns as in the macro `sum_scenarios`."""
        is_local = key.breakdown in ("all", "who_is_hurt", "working_vehicle_type") or (
            (key.measure, key.breakdown) == ("casualties_by_collision", "road_user")
        )
        return self.unit_geography if is_local else self.force_geography

    def _sum_records(self, aggregation: Aggregation) -> Sums:
        geography = self._get_geography(aggregation.key)
        shape = (geography.membership.shape[1], len(aggregation.key.categories))
        cell = geography.cell_by_unit[aggregation.unit_id] * shape[1] + aggregation.category_index
        return aggregation.records.sum_by_cell(cell, shape, self.severities)

    def _to_table(self, key: Key, sums: Sums, year: int | None) -> pa.Table:
        geography = self._get_geography(key)
        variances = sums.to_area_variances(
            geography.membership, self.severities, self.parameters.covariance
        )
        is_positive = variances.values[..., 0] > 0
        severity, area, category = np.nonzero(is_positive)
        return pa.table(
            {
                "measure": pa.repeat(key.measure, len(area)),
                "breakdown": pa.repeat(key.breakdown, len(area)),
                "category_order": category.astype(np.int32) + key.categories.start,
                "severity": pa.array(self.severities.names).take(severity),
                "area_id": geography.area_ids[area],
                "collision_year": pa.repeat(pa.scalar(year, pa.int32()), len(area)),
                "bernoulli_variance": variances.bernoulli_variance[is_positive],
                "model_variance": variances.model_variance[is_positive],
                **dict(zip(VALUES, variances.values[is_positive].T, strict=True)),
            }
        )


def _drop_text_columns(records: DuckDBPyRelation) -> DuckDBPyRelation:
    types = zip(records.columns, records.types, strict=True)
    return records.select(*(name for name, type_ in types if str(type_) != "VARCHAR"))


def _add_sums(totals: dict[Key, Sums], sums: dict[Key, Sums]) -> dict[Key, Sums]:
    for key, total in totals.items():
        total.add(sums[key])
    return totals or sums


def _iterate_batches(
    vehicles: pa.Table, casualties: pa.Table
) -> Iterator[tuple[pd.DataFrame, ...]]:
    """Yield whole collisions in key order, since the last digit of a sum depends on the order."""
    frames = [_sort_by_key(records).to_pandas() for records in (vehicles, casualties)]
    ids = frames[0]["collision_id"]
    for start in range(ids.min(), ids.max() + 1, BATCH_COLLISIONS):
        bounds = [start, start + BATCH_COLLISIONS]
        yield tuple(frame[slice(*frame["collision_id"].searchsorted(bounds))] for frame in frames)


def _sort_by_key(records: pa.Table) -> pa.Table:
    names = [name for name in reversed(KEY_COLUMNS) if name in records.column_names]
    return records.take(np.lexsort([records[name].to_numpy() for name in names]))
