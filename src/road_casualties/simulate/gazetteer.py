"""Postcodes with spatial, area and code indexes."""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
import pandas as pd
from pyproj import Transformer
from scipy.spatial import KDTree

from .sampling import Array, Random

# Explicit, because PROJ otherwise selects its transformation by which grid files are installed.
NATIONAL_GRID = (
    "+proj=tmerc +lat_0=49 +lon_0=-2 +k=0.9996012717 +x_0=400000 +y_0=-100000 +ellps=airy"
    " +towgs84=446.448,-125.157,542.06,0.15,0.247,0.842,-20.489 +units=km"
)


@cache
def _get_transformer() -> Transformer:
    return Transformer.from_crs("+proj=longlat +datum=WGS84", NATIONAL_GRID, always_xy=True)


def to_grid_points(locations: pd.DataFrame) -> Array:
    """Return eastings and northings in kilometres, one row per latitude and longitude."""
    longitude, latitude = (locations[name].to_numpy(float) for name in ("longitude", "latitude"))
    return np.column_stack(_get_transformer().transform(longitude, latitude))


def to_coordinates(points: Array) -> dict[str, Array]:
    """Invert `to_grid_points`, to the six decimal places that DfT and ONS publish."""
    longitude, latitude = _get_transformer().transform(
        points[:, 0], points[:, 1], direction="INVERSE"
    )
    return {"latitude": np.round(latitude, 6), "longitude": np.round(longitude, 6)}


class AreaIndex:
    """The addresses in each area, from a series of area codes indexed by address."""

    def __init__(self, codes: pd.Series) -> None:
        group, self.names = pd.factorize(codes)
        order = np.argsort(group, kind="stable")
        self.addresses = codes.index.to_numpy()[order]
        self.starts = np.searchsorted(group[order], np.arange(len(self.names) + 1))

    def draw_addresses(self, rng: Random, codes: pd.Series) -> Array:
        """Draw an address in each area, or -1 if the area is unknown."""
        group = self.names.get_indexer(pd.Index(codes))
        valid_group = group.clip(min=0)
        drawn = self.addresses[rng.integers(self.starts[valid_group], self.starts[valid_group + 1])]
        return np.where(group >= 0, drawn, -1)


@dataclass(frozen=True)
class Gazetteer:
    """Postcodes in order. An address is an index into `postcodes`, or -1 for none.

    `postcodes` has pcd (seven characters), latitude, longitude, lsoa11, lsoa21, district and
    police_force_area. `centres` has LSOACD, latitude, longitude and lsoa11cd.
    """

    postcodes: pd.DataFrame
    centres: pd.DataFrame

    @cached_property
    def codes(self) -> Array:
        return self.postcodes["pcd"].to_numpy().astype("S7")

    @cached_property
    def points(self) -> Array:
        return to_grid_points(self.postcodes)

    @cached_property
    def _tree(self) -> KDTree:
        return KDTree(self.points, balanced_tree=False)

    @cached_property
    def lsoas(self) -> AreaIndex:
        """LSOAs of either census."""
        return AreaIndex(pd.concat([self.postcodes["lsoa11"], self.postcodes["lsoa21"]]))

    @cached_property
    def districts(self) -> AreaIndex:
        return AreaIndex(self.postcodes["district"])

    @property
    def has_one_census(self) -> bool:
        return self.postcodes["lsoa11"].equals(self.postcodes["lsoa21"])

    def find_nearest(self, points: Array, within_km: float = np.inf) -> tuple[Array, Array]:
        """Return the distance to the nearest postcode (infinite if too far), and its address."""
        return self._tree.query(points, distance_upper_bound=within_km)

    def find_addresses(self, codes: Array) -> Array:
        index = np.searchsorted(self.codes, codes).clip(max=len(self.codes) - 1)
        return np.where(self.codes[index] == codes, index, -1)

    def get_lsoa_codes(self, addresses: Array, census: int) -> pd.Series:
        codes = self.postcodes[f"lsoa{census % 100}"].array
        return pd.Series(codes.take(addresses, allow_fill=True))


def compute_lsoa_centres(postcodes: pd.DataFrame) -> pd.DataFrame:
    """Return the mean coordinates of the postcodes in each LSOA of either census."""
    stacked = pd.concat(
        postcodes[["latitude", "longitude", "lsoa11"]].assign(LSOACD=postcodes[census])
        for census in ("lsoa11", "lsoa21")
    )
    centres = stacked.groupby("LSOACD", as_index=False).agg(
        latitude=("latitude", "mean"), longitude=("longitude", "mean"), lsoa11cd=("lsoa11", "first")
    )
    return centres.round(6)
