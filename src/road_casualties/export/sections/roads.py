"""Where casualties were hurt: on a grid, by type of road and by numbered road."""

from road_casualties.export.casualties import PooledCasualties
from road_casualties.export.content import Section, TextColumn
from road_casualties.export.formatting import format_estimate, join_with_and
from road_casualties.export.geography import Geography
from road_casualties.export.sections.breakdowns import create_count_figure, format_part
from road_casualties.export.sections.grid_map import create_grid_map

LISTED_ROAD_COUNT = 10
ROAD_TYPE = """
    case
        when road_class in ('Motorway', 'A(M)') then 'Motorways'
        when road_class is null or speed_limit is null then 'Not known'
        else if(road_class = 'A', 'A roads', 'Minor roads')
            || if(speed_limit <= 40, ', up to 40 mph', ', over 40 mph')
    end
"""


def create_place_section(casualties: PooledCasualties, geography: Geography) -> Section:
    section = Section("where", "On which roads")
    section.blocks.append(
        f"This section covers all severities in {casualties.period}. Busy roads and town centres "
        "have more casualties because they have more traffic, so a high count does not by itself "
        "show that a place is dangerous."
    )
    if grid_map := create_grid_map(casualties, geography):
        section.blocks.append(grid_map)
    types = casualties.create_table(
        "work_road_types",
        "by type of road",
        casualties.estimate(ROAD_TYPE).order("category = 'Not known', estimate desc, category"),
        TextColumn("category", "Road and speed limit"),
    )
    largest = types.rows[0]
    if largest["category"] != "Not known":
        name, _, limit = largest["category"].partition(", ")
        roads = f"{name} with a limit {limit.replace('up', 'of up')}" if limit else name
        message = f"{roads} had {format_part([largest], types.rows)} of casualties"
        section.blocks.append(create_count_figure(message, "type of road", types))
    _add_numbered_roads(casualties, section)
    return section


def _add_numbered_roads(casualties: PooledCasualties, section: Section) -> None:
    busiest = f"""
        select road_name from pooled_casualties where road_name is not null group by road_name
        order by sum(collision_work_probability::decimal(18, 9)) desc, road_name
        limit {LISTED_ROAD_COUNT}
    """
    table = casualties.create_table(
        "work_roads",
        "on the numbered roads with the highest estimates",
        casualties.estimate("road_name", f"road_name in ({busiest})")
        .filter("estimate >= 0.5")
        .order("estimate desc, category"),
        TextColumn("category", "Road"),
    )
    if table.rows:
        roads = join_with_and(
            f"the {row['category']} ({format_estimate(row)})" for row in table.rows[:3]
        )
        point = (
            f"The numbered road{'s' * (len(table.rows) > 1)} with the most casualties in "
            f"work-related collisions in {casualties.period} "
            f"{'were' if len(table.rows) > 1 else 'was'} {roads}."
        )
        section.blocks += [f"{point} Longer roads tend to have more.", table]
        if casualties.results.area:
            section.points.append(point)
