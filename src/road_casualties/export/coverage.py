"""Naming the part of Great Britain that an input covers."""

from collections.abc import Sequence

from road_casualties.export.formatting import Row, join_with_and

MAXIMUM_NAMED_AREAS = 3
# A force records a few collisions beyond its boundary, so an extract is seldom exactly one area.
MINIMUM_NAMED_SHARE = 0.99


def format_police_areas(force_names: Sequence[str]) -> str:
    names = join_with_and(name.removesuffix(" Police") for name in force_names)
    return f"the {names} police {'areas' if len(force_names) > 1 else 'area'}"


def describe_coverage(unit_areas: Sequence[Row]) -> str:
    """Return a phrase to follow "in", from the rows of `work_unit_areas`.

    It names the largest type of area whose fully covered members hold nearly all the collisions.
    """
    for area_type, plural in (
        ("total", ""),
        ("country", "countries"),
        ("police_force", "police areas"),
        ("highway_authority", "authorities"),
        ("local_authority", "authorities"),
    ):
        rows = [row for row in unit_areas if row["area_type"] == area_type]
        covered = [row for row in rows if row["area_key"] and not row["is_partial"]]
        covered_count, count = (sum(row["collisions"] for row in each) for each in (covered, rows))
        if covered_count < MINIMUM_NAMED_SHARE * count:
            continue
        names = sorted({row["area"] for row in covered})
        if len(names) > MAXIMUM_NAMED_AREAS:
            return f"the {len(names)} {plural} covered"
        return format_police_areas(names) if area_type == "police_force" else join_with_and(names)
    return "the records supplied"
