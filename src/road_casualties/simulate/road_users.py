"""Road users and their counterparts, numbered as in the characters of an ICD-10 V code."""

from typing import Any

from .sampling import Array, map_codes

PEDESTRIAN, CYCLIST, MOTORCYCLIST, CAR, VAN, HEAVY, BUS, OTHER = 0, 1, 2, 4, 5, 6, 7, 8
FIXED_OBJECT, NO_COLLISION, UNSPECIFIED = 7, 8, 9
DRIVER, PASSENGER, PEDESTRIAN_CLASS = 1, 2, 3
FATAL, SERIOUS, SLIGHT = 1, 2, 3
PASSENGER_MALE_SHARE = 0.41
# Share of passengers whose age is close to the driver's.
PASSENGER_PEER_SHARE = 0.45
CASUALTY_KEY = ["collision_index", "vehicle_reference", "casualty_reference"]

USER_OF_TYPE = {
    0: PEDESTRIAN,
    1: CYCLIST,
    **dict.fromkeys([2, 3, 4, 5, 23, 97, 103, 104, 105, 106], MOTORCYCLIST),
    **dict.fromkeys([8, 9, 108, 109], CAR),
    **dict.fromkeys([10, 19, 110], VAN),
    **dict.fromkeys([20, 21, 98, 113], HEAVY),
    11: BUS,
}
COUNTERPART_OF_USER = {PEDESTRIAN: 0, CYCLIST: 1, MOTORCYCLIST: 2, CAR: 3, VAN: 3, HEAVY: 4, BUS: 4}
MOTOR_COUNTERPARTS = [2, 3, 4]


def get_road_user_group(stats19_type: Any) -> Array:
    """Group STATS19's casualty or vehicle types."""
    return map_codes(stats19_type, USER_OF_TYPE, OTHER)


def get_counterpart_code(vehicle_type: Any) -> Array:
    """Return the third character of a V code for a collision with these vehicles."""
    return map_codes(get_road_user_group(vehicle_type), COUNTERPART_OF_USER, UNSPECIFIED)
