"""Generate postcodes that cluster by location and by edit distance, as real ones do."""

from string import ascii_uppercase

import numpy as np
import pandas as pd

from .gazetteer import Gazetteer, compute_lsoa_centres, to_coordinates, to_grid_points
from .sampling import Array, Random, format_numbers, load_table, rank_within_groups

UNIT_LETTERS = np.array(list("ABDEFGHJLNPQRSTUWXYZ"))
# Royal Mail never starts an area with Q, V or X, nor puts I, J or Z second. ZZ is the NHS's.
AREAS = [
    first + second
    for first in ascii_uppercase[:-1]
    for second in ascii_uppercase
    if first in "QVX" or second in "IJZ"
]
OUTWARDS_PER_AREA = 24
SECTORS_PER_OUTWARD = 4
POSTCODES_PER_SECTOR = 165
POSTCODES_PER_LSOA = 42
SPLIT_LSOA_SHARE = 0.03


def generate_gazetteer(rng: Random, districts: pd.DataFrame, size: float) -> Gazetteer:
    """Spread about `size` postcodes over the districts, in proportion to their collisions."""
    share = (districts["weight"] / districts["weight"].sum()).to_numpy()
    sector_counts = np.maximum(1, np.round(share * size / POSTCODES_PER_SECTOR)).astype(int)
    district = np.repeat(np.arange(len(districts)), sector_counts)
    digit = rank_within_groups(district) % SECTORS_PER_OUTWARD
    outward = np.cumsum(digit == 0) - 1

    # Each sector covers an equal share of its district's area.
    spread = districts["spread_km"].to_numpy()[district, None]
    sector_spread = spread / np.sqrt(sector_counts[district, None])
    outward_offsets = rng.normal(size=(outward[-1] + 1, 2))[outward] * np.sqrt(
        spread**2 - sector_spread**2
    )
    sector_points = (
        to_grid_points(districts)[district]
        + outward_offsets
        + 0.6 * sector_spread * rng.normal(size=outward_offsets.shape)
    )

    sector, first, second = _draw_unit_letters(rng, len(district))
    street_offsets = rng.normal(size=(len(district), len(UNIT_LETTERS), 2))[sector, first]
    offsets = 0.5 * street_offsets + 0.15 * rng.normal(size=street_offsets.shape)

    areas = rng.permutation(AREAS)
    area, number = np.divmod(outward, max(OUTWARDS_PER_AREA, outward[-1] // len(areas) + 1))
    outward_codes = np.strings.ljust(areas[area] + (number + 1).astype(str), 4)
    sector_codes = outward_codes + ((digit + rng.integers(0, 8, len(digit))[outward]) % 10).astype(
        str
    )

    postcode_districts = districts.merge(load_table("forces"), how="left").take(district[sector])
    postcode_districts = postcode_districts.reset_index(drop=True)
    postcodes = pd.DataFrame(
        {
            "pcd": sector_codes[sector] + UNIT_LETTERS[first] + UNIT_LETTERS[second],
            **to_coordinates(sector_points[sector] + sector_spread[sector] * offsets),
            **_assign_lsoas(rng, sector, postcode_districts["ons_district"].str[0]),
            "district": postcode_districts["ons_district"],
            "police_force_area": postcode_districts["police_force_area"],
        }
    ).sort_values("pcd", ignore_index=True)
    return Gazetteer(postcodes, compute_lsoa_centres(postcodes))


def _draw_unit_letters(rng: Random, sectors: int) -> tuple[Array, ...]:
    """Choose each sector's letter pairs: runs that share a first letter, early letters likelier."""
    letters = len(UNIT_LETTERS)
    runs = rng.random((sectors, letters, 1)) < np.linspace(0.9, 0.3, letters)[:, None]
    runs[:, 0] = True
    return np.nonzero(runs & (rng.random((sectors, letters, letters), dtype=np.float32) < 0.68))


def _assign_lsoas(rng: Random, sector: Array, country: pd.Series) -> dict[str, pd.Series]:
    """Number LSOAs above the real ranges. A few split in two at the 2021 census."""
    index_in_lsoa = rank_within_groups(sector) % POSTCODES_PER_LSOA
    lsoa = np.cumsum(index_in_lsoa == 0)
    is_split = (rng.random(lsoa[-1] + 1) < SPLIT_LSOA_SHARE)[lsoa]
    is_first_half = index_in_lsoa < POSTCODES_PER_LSOA // 2
    return {
        "lsoa11": country + format_numbers("01", 900_000 + lsoa, 6),
        "lsoa21": country
        + format_numbers("01", lsoa + np.where(is_split, 7 + is_first_half, 9) * 100_000, 6),
    }
