"""Draw home addresses, and the postcodes that police and hospitals record for them."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import ndtri

from . import road_users as users
from .gazetteer import Gazetteer, to_grid_points
from .rates import ErrorRates
from .sampling import Array, Random, draw_bernoulli, draw_categorical, map_codes
from .synthetic_postcodes import UNIT_LETTERS

# Share injured within 1 km and within 5 km of home (Steinbach and others, 2013).
DISTANCE_SHARES = {
    users.PEDESTRIAN: (0.54, 0.82),
    users.CYCLIST: (0.39, 0.83),
    users.MOTORCYCLIST: (0.17, 0.54),
    users.CAR: (0.16, 0.53),
}
MEDIAN_MOVE_KM = 3.0
SEARCH_RADIUS_KM = 5.0
DIRECTION_ATTEMPT_COUNT = 15
# Character indices in a seven-character postcode. A swap exchanges the last two letters.
TYPO_WEIGHTS = {
    "last_letter": 35,
    "first_letter": 20,
    "sector": 15,
    "district": 10,
    "swap": 10,
    "two": 10,
}


@dataclass(frozen=True)
class CasualtyAddresses:
    """For each casualty: the address known to the hospital, and what police recorded."""

    address: Array
    police_postcode: pd.Series
    police_address: Array


def draw_home_addresses(rng: Random, gazetteer: Gazetteer, scenes: Array, user: Array) -> Array:
    """Draw an address for each road user, at a lognormal distance from the collision."""
    quantiles = {group: ndtri(shares) for group, shares in DISTANCE_SHARES.items()}
    at_1km, at_5km = map_codes(user, quantiles, quantiles[users.CAR]).T
    log_km = np.log(5) * (rng.normal(size=len(user)) - at_1km) / (at_5km - at_1km)
    return draw_address_at_distance(rng, gazetteer, scenes, np.exp(log_km).clip(max=400))


def draw_address_at_distance(rng: Random, gazetteer: Gazetteer, origins: Array, km: Array) -> Array:
    """Draw an address `km` from each origin, by rejection sampling of the direction.

    Taking the nearest postcode in any direction would oversample the edges of empty areas. If every
    attempt fails, halve the distance and retry, then fall back to the postcode nearest the origin.
    """
    address = np.full(len(km), -1)
    pending = np.arange(len(km))
    for attempt in range(DIRECTION_ATTEMPT_COUNT + 6):
        radius_km = km[pending] * 0.5 ** max(0, attempt - DIRECTION_ATTEMPT_COUNT)
        angle = rng.uniform(0, 2 * np.pi, len(pending))
        targets = origins[pending] + radius_km[:, None] * np.column_stack(
            [np.cos(angle), np.sin(angle)]
        )
        distance_km, find_nearest = gazetteer.find_nearest(targets, SEARCH_RADIUS_KM)
        is_close = distance_km < 0.25 + 0.1 * radius_km
        address[pending[is_close]] = find_nearest[is_close]
        pending = pending[~is_close]
    address[pending] = gazetteer.find_nearest(origins[pending])[1]
    return address


def draw_alternative_addresses(
    rng: Random, gazetteer: Gazetteer, address: Array, is_moved: Array
) -> Array:
    """Replace each address where `is_moved` with another, a lognormal distance away."""
    km = rng.lognormal(np.log(MEDIAN_MOVE_KM), 1.6, is_moved.sum()).clip(0.3, 400)
    address = address.copy()
    address[is_moved] = draw_address_at_distance(
        rng, gazetteer, gazetteer.points[address[is_moved]], km
    )
    return address


def add_typos(rng: Random, codes: Array, rate: float) -> Array:
    """Alter one or two characters of each postcode with probability `rate`, keeping its format."""
    codes = codes.copy()
    text = codes.view(np.uint8).reshape(-1, 7)
    rows = np.flatnonzero(draw_bernoulli(rng, rate, len(codes)))
    kind = draw_categorical(rng, TYPO_WEIGHTS, len(rows))
    letters, digits = UNIT_LETTERS.astype("S1").view(np.uint8), np.arange(48, 58, dtype=np.uint8)

    def replace_characters(kinds: list[str], column: int | Array, alphabet: Array) -> None:
        is_selected = np.isin(kind, kinds)
        cells = rows[is_selected], np.broadcast_to(column, rows.shape)[is_selected]
        step = rng.integers(1, len(alphabet), is_selected.sum())
        text[cells] = alphabet[(np.searchsorted(alphabet, text[cells]) + step) % len(alphabet)]

    kind[(kind == "swap") & (text[rows, 5] == text[rows, 6])] = "last_letter"
    replace_characters(["last_letter", "two"], 6, letters)
    replace_characters(["first_letter"], 5, letters)
    replace_characters(["sector", "two"], 4, digits)
    replace_characters(["district"], np.isin(text[rows, :4], digits).argmax(axis=1), digits)
    swaps = rows[kind == "swap"]
    text[swaps, 5:] = text[swaps, :4:-1]
    return codes


def split_postcodes(codes: Array) -> tuple[pd.Series, pd.Series]:
    """Split seven-character postcodes into the padded outward code and the inward code."""
    text = pd.Series(codes.astype("U7"), dtype="str")
    return text.str[:4], text.str[4:]


def get_scene_points(rng: Random, gazetteer: Gazetteer, casualties: pd.DataFrame) -> Array:
    """Return each casualty's collision location, imputed from the same force where missing."""
    locations = casualties[["latitude", "longitude"]].groupby(casualties["police_force"]).ffill()
    locations = locations.groupby(casualties["police_force"]).bfill()
    points = to_grid_points(locations)
    lacks_location = ~np.isfinite(points).all(axis=1)
    points[lacks_location] = gazetteer.points[
        rng.integers(0, len(gazetteer.points), lacks_location.sum())
    ]
    return points


def assign_addresses(
    rng: Random, gazetteer: Gazetteer, casualties: pd.DataFrame, scenes: Array, rates: ErrorRates
) -> CasualtyAddresses:
    """A casualty whose record already has an LSOA gets a police address inside it."""
    size = len(casualties)
    user = users.get_road_user_group(casualties["casualty_type"])
    lsoa_address = gazetteer.lsoas.draw_addresses(rng, casualties["lsoa_of_casualty"])
    has_known_lsoa = lsoa_address >= 0
    home = lsoa_address.copy()
    home[~has_known_lsoa] = draw_home_addresses(
        rng, gazetteer, scenes[~has_known_lsoa], user[~has_known_lsoa]
    )

    # Occupants of one vehicle other than a bus, or pedestrians it struck, often share an address.
    groups = casualties[["collision_index", "vehicle_reference", "lsoa_of_casualty"]].assign(
        is_pedestrian=user == users.PEDESTRIAN, row=np.arange(size)
    )
    first_in_group = groups.groupby(list(groups.columns[:-1]), dropna=False, sort=False)[
        "row"
    ].transform("min")
    shares_home = draw_bernoulli(rng, rates.shares_home, size) & (user != users.BUS)
    home = np.where(shares_home, home[first_in_group], home)

    alternative_address = draw_alternative_addresses(
        rng, gazetteer, home, draw_bernoulli(rng, rates.police_postcode_outdated, size)
    )
    police_address = np.where(has_known_lsoa, home, alternative_address)
    codes = add_typos(rng, gazetteer.codes[police_address], rates.police_postcode_mistyped)
    is_missing = _draw_missing_postcodes(
        rng, casualties["lacks_home"].to_numpy(), rates.police_postcode_missing
    )
    outward, inward = split_postcodes(codes)
    outward = outward.str.rstrip()
    placeholder = pd.Series(draw_categorical(rng, {"": 80, "1": 12, "2": 3}, size), dtype="str")
    placeholder = placeholder.mask(draw_bernoulli(rng, 0.15, size), outward)
    return CasualtyAddresses(
        address=np.where(has_known_lsoa, alternative_address, home),
        police_postcode=(outward + " " + inward).mask(is_missing, placeholder),
        police_address=np.where(is_missing, -1, gazetteer.find_addresses(codes)),
    )


def _draw_missing_postcodes(rng: Random, lacks_home: Array, rate: float) -> Array:
    """Select postcodes to omit at the overall `rate`, taking the `lacks_home` records first."""
    share = lacks_home.mean()
    rate_if_lacking = rate / share if share else 0
    rate_otherwise = (rate - share) / (1 - share) if share < 1 else 0
    return draw_bernoulli(
        rng, np.where(lacks_home, rate_if_lacking, rate_otherwise), len(lacks_home)
    )
