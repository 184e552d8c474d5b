"""Which event each record counts towards, for every measure and breakdown of `work_unit_sums`."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from road_casualties.work.variance.events import VehicleEvents
from road_casualties.work.variance.parameters import Parameters
from road_casualties.work.variance.sums import WeightedEvents, get_severity_weights

# A column named by_<breakdown> holds category numbers from 1.
BREAKDOWN_PREFIX = "by_"
BY_COLLISION = "casualties_by_collision"
DRIVER, PASSENGER, PEDESTRIAN, OTHER_ROAD_USER = 1, 2, 3, 4


class Key(NamedTuple):
    measure: str
    breakdown: str = "all"
    categories: range = range(1, 2)


class Aggregation(NamedTuple):
    """Records to add up, with each one's index in `key.categories` and its `unit_id`."""

    key: Key
    records: WeightedEvents
    category_index: np.ndarray | int
    unit_id: np.ndarray


def iterate_aggregations(
    vehicles: pd.DataFrame,
    casualties: pd.DataFrame,
    categories: dict[str, range],
    parameters: Parameters,
) -> Iterator[Aggregation]:
    """Yield every aggregation of a batch of whole collisions, which is in key order."""
    is_first = np.diff(vehicles["collision_id"], prepend=-1) != 0
    first_vehicle, collision = np.flatnonzero(is_first), is_first.cumsum() - 1
    events = VehicleEvents(vehicles, parameters)
    own_events, any_events = events.create_own_events(), events.create_any_events(collision)

    unit_id, severity = vehicles["unit_id"].to_numpy(), vehicles["severity_part"].to_numpy()
    records = WeightedEvents(own_events, np.arange(len(vehicles)), get_severity_weights(severity))
    for key, category in _iterate_breakdowns("vehicles", vehicles, categories):
        yield Aggregation(key, records, category, unit_id)
    weights = get_severity_weights(severity[first_vehicle])
    records = WeightedEvents(any_events, collision[first_vehicle], weights)
    yield Aggregation(Key("collisions"), records, 0, unit_id[first_vehicle])

    vehicle = np.searchsorted(_get_vehicle_keys(vehicles), _get_vehicle_keys(casualties))
    vehicle_type = vehicles["by_vehicle_type"].to_numpy()
    casualties = casualties.assign(by_vehicle_type=vehicle_type[vehicle])
    unit_id, severity = unit_id[vehicle], casualties["recorded_severity"].to_numpy()
    adjusted = casualties["adjusted_serious"].fillna(0).to_numpy(float)
    weights = get_severity_weights(severity, adjusted)
    for measure, records in (
        ("casualties_by_vehicle", WeightedEvents(own_events, vehicle, weights)),
        (BY_COLLISION, WeightedEvents(any_events, collision[vehicle], weights)),
    ):
        for key, category in _iterate_breakdowns(measure, casualties, categories):
            yield Aggregation(key, records, category, unit_id)

    # As in work_casualty_roles.
    role = casualties["casualty_class"].to_numpy()
    for number, role_events, event_index, rows in (
        (DRIVER, own_events, vehicle, role == DRIVER),
        (PASSENGER, own_events, vehicle, role == PASSENGER),
        (PEDESTRIAN, any_events, collision[vehicle], role == PEDESTRIAN),
        (OTHER_ROAD_USER, events.create_other_events(collision), vehicle, role != PEDESTRIAN),
    ):
        key = Key(BY_COLLISION, "who_is_hurt", range(number, number + 1))
        weights = get_severity_weights(severity[rows], adjusted[rows])
        records = WeightedEvents(role_events, event_index[rows], weights)
        yield Aggregation(key, records, 0, unit_id[rows])

    # As in work_casualty_vehicle_types: one record per casualty and type in their collision.
    key = Key(BY_COLLISION, "working_vehicle_type", categories["working_vehicle_type"])
    has_type = np.zeros((len(first_vehicle), len(key.categories)), bool)
    has_type[collision, vehicle_type - 1] = True
    group = (has_type.cumsum() - 1).reshape(has_type.shape)
    type_events = events.create_any_events(group[collision, vehicle_type - 1])
    rows, category = np.nonzero(has_type[collision[vehicle]])
    weights = get_severity_weights(severity[rows], adjusted[rows])
    records = WeightedEvents(type_events, group[collision[vehicle[rows]], category], weights)
    yield Aggregation(key, records, category, unit_id[rows])


def _get_vehicle_keys(records: pd.DataFrame) -> np.ndarray:
    collision_ids = records["collision_id"].to_numpy(np.int64)
    return (collision_ids << 32) + records["vehicle_reference"].to_numpy(np.int64)


def _iterate_breakdowns(
    measure: str, records: pd.DataFrame, categories: dict[str, range]
) -> Iterator[tuple[Key, np.ndarray | int]]:
    yield Key(measure), 0
    for name in records.columns:
        if name.startswith(BREAKDOWN_PREFIX):
            breakdown = name.removeprefix(BREAKDOWN_PREFIX)
            yield Key(measure, breakdown, categories[breakdown]), records[name].to_numpy() - 1
