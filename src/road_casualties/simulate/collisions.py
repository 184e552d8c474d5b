"""Draw a year of collisions, and their vehicles, under DfT's current names."""

import numpy as np
import pandas as pd

from .gazetteer import Gazetteer, to_coordinates, to_grid_points
from .sampling import (
    Array,
    Random,
    draw_bernoulli,
    draw_categorical,
    draw_indices,
    format_numbers,
    load_table,
    map_codes,
    rank_within_groups,
)

# Table 1 of DfT's driving-for-work note. Other years take the nearest.
NATIONAL_VEHICLES = {
    2016: 252_500,
    2017: 238_926,
    2018: 226_409,
    2019: 216_381,
    2020: 167_375,
    2021: 186_443,
    2022: 193_545,
    2023: 189_815,
    2024: 183_514,
    2025: 183_948,
}
VEHICLES_IN_COLLISION = {1: 0.3, 2: 0.596, 3: 0.08, 4: 0.018, 5: 0.006}
MORNING_WEIGHTS = [15, 10, 8, 7, 6, 10, 20, 45, 71, 48, 45, 50]
HOUR_WEIGHTS = [*MORNING_WEIGHTS, 57, 59, 60, 78, 80, 90, 72, 53, 39, 31, 27, 21]
WEEKDAY_WEIGHTS = np.array([14, 15, 15, 15.5, 16.5, 13, 11])
JUNCTIONS = {0: 42, 1: 8, 2: 1, 3: 29, 5: 1.5, 6: 10, 7: 1, 8: 2.5, 9: 4, 99: 1}
MANOEUVRES = {1: 2, 2: 4, 3: 5, 4: 7, 5: 4, 7: 3, 9: 11, 13: 2, 16: 3, 17: 4, 18: 50, 99: 5}
SPECIFICATION_CHANGE_YEAR = 2024


def get_expected_collision_count(year: int, districts: pd.DataFrame, scale: float) -> float:
    vehicles = NATIONAL_VEHICLES[min(NATIONAL_VEHICLES, key=lambda known: abs(known - year))]
    per_collision = sum(count * share for count, share in VEHICLES_IN_COLLISION.items())
    share = districts["weight"].sum() / load_table("districts")["weight"].sum()
    return float(scale * share * vehicles / per_collision)


def draw_collisions(rng: Random, year: int, districts: pd.DataFrame, scale: float) -> pd.DataFrame:
    size = max(1, round(get_expected_collision_count(year, districts, scale)))
    district_parameters = districts.merge(load_table("forces"), how="left")
    district = np.sort(draw_indices(rng, district_parameters["weight"], size))
    parameters = district_parameters.take(district).reset_index(drop=True)
    offsets = rng.normal(size=(size, 2)) * parameters[["spread_km"]].to_numpy()
    days = pd.date_range(f"{year}-01-01", f"{year}-12-31")
    dates = days[draw_indices(rng, WEEKDAY_WEIGHTS[days.day_of_week], size)]
    is_urban = draw_bernoulli(rng, parameters["urban_share"].to_numpy(), size)
    junction = draw_categorical(rng, JUNCTIONS, size)
    has_switched = (year > SPECIFICATION_CHANGE_YEAR) | (
        (year == SPECIFICATION_CHANGE_YEAR) & (dates.month >= parameters["switch_month"].to_numpy())
    )
    return pd.DataFrame(
        {
            "collision_index": format_numbers(f"{year}SIM", np.arange(1, size + 1), 6),
            "collision_year": year,
            **to_coordinates(to_grid_points(district_parameters)[district] + offsets),
            "police_force": parameters["police_force"],
            "number_of_vehicles": draw_categorical(rng, VEHICLES_IN_COLLISION, size),
            "collision_date": dates,
            "day_of_week": (dates.day_of_week + 1) % 7 + 1,
            "collision_hour": draw_indices(rng, HOUR_WEIGHTS, size),
            "collision_minute": rng.integers(0, 60, size),
            "local_authority_district": parameters["district"],
            "local_authority_ons_district": parameters["ons_district"],
            "local_authority_highway": parameters["highway"],
            "first_road_class": np.where(
                is_urban,
                draw_categorical(rng, {3: 44, 4: 11, 5: 6, 6: 39}, size),
                draw_categorical(rng, {1: 9, 3: 46, 4: 14, 5: 6, 6: 25}, size),
            ),
            "road_type": np.select(
                [np.isin(junction, [1, 2]), junction == 5],
                [1, 7],
                draw_categorical(rng, {2: 3, 3: 16, 6: 79, 9: 2}, size),
            ),
            "speed_limit": np.where(
                is_urban,
                draw_categorical(rng, {20: 15, 30: 77, 40: 8}, size),
                draw_categorical(rng, {30: 25, 40: 11, 50: 10, 60: 38, 70: 16}, size),
            ),
            "junction_detail_historic": junction,
            "urban_or_rural_area": np.where(is_urban, 1, 2),
            "collision_injury_based": (parameters["injury_based_from"] <= year).astype(int),
            "specification": np.where(has_switched, 2024, 2011),
        }
    )


def assign_collision_locations(
    rng: Random, gazetteer: Gazetteer, collisions: pd.DataFrame, census: int
) -> pd.DataFrame:
    """Locate each collision near a postcode of its district, so that it follows the population."""
    address = gazetteer.districts.draw_addresses(rng, collisions["local_authority_ons_district"])
    spread_km = np.where(collisions[["urban_or_rural_area"]] == 1, 0.1, 0.5)
    points = gazetteer.points[address] + spread_km * rng.normal(size=(len(address), 2))
    return collisions.assign(
        **to_coordinates(points),
        lsoa_of_accident_location=gazetteer.get_lsoa_codes(address, census),
    )


def draw_vehicles(rng: Random, collisions: pd.DataFrame) -> pd.DataFrame:
    """Draw vehicles in collision order. `collision` is the index of each one's collision."""
    counts = collisions["number_of_vehicles"].to_numpy()
    collision = np.repeat(np.arange(len(collisions)), counts)
    size, position = len(collision), rank_within_groups(collision)
    types = load_table("vehicles")
    # Cyclists are nearly always the second vehicle, and seldom reported alone.
    cycle_weight = np.where(types["vehicle_type"] == 1, [[0.1], [2.3]], 1)
    first, second = (draw_indices(rng, types["weight"] * weight, size) for weight in cycle_weight)
    parameters = types.take(np.where(position == 1, second, first)).reset_index(drop=True)
    age = 16 + (parameters["median_age"].to_numpy() - 16) * rng.gamma(2.6, 0.44, size)
    is_child = (parameters["vehicle_type"] == 1) & draw_bernoulli(rng, 0.12, size)
    age = np.where(age > 92, rng.integers(60, 93, size), np.ceil(age)).astype(int)
    is_untraced = draw_bernoulli(rng, 0.16 * (1 - parameters["driver_hurt"].to_numpy()), size)
    towing = map_codes(parameters["vehicle_type"], {17: 0.45, 19: 0.02, 21: 0.45}, 0.004)
    return pd.DataFrame(
        {
            "collision": collision,
            "collision_index": collisions["collision_index"].array.take(collision),
            "collision_year": collisions["collision_year"].to_numpy()[collision],
            "vehicle_reference": position + 1,
            "vehicle_type": parameters["vehicle_type"],
            "towing_and_articulation": np.select(
                [draw_bernoulli(rng, 0.02, size), draw_bernoulli(rng, towing, size)],
                [9, np.where(parameters["vehicle_type"] == 21, 1, 4)],
                0,
            ),
            "vehicle_manoeuvre_historic": draw_categorical(rng, MANOEUVRES, size),
            "sex_of_driver": np.where(
                is_untraced & draw_bernoulli(rng, 0.7, size),
                3,
                draw_sex(rng, parameters["male_share"].to_numpy()),
            ),
            "age_of_driver": np.select(
                [is_untraced, is_child], [-1, rng.integers(6, 17, size)], age
            ),
            "escooter_flag": (
                (parameters["vehicle_type"] == 90) & draw_bernoulli(rng, 0.3, size)
            ).astype(int),
            "specification": collisions["specification"].to_numpy()[collision],
        }
    )


def get_vehicle_parameters(vehicles: pd.DataFrame) -> pd.DataFrame:
    """Return each vehicle's row of the packaged table of vehicle types."""
    return vehicles[["vehicle_type"]].merge(load_table("vehicles"), how="left")


def draw_sex(rng: Random, male_share: Array) -> Array:
    return np.where(draw_bernoulli(rng, male_share, len(male_share)), 1, 2)
