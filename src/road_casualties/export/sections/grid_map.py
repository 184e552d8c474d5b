"""The map of casualties on a grid, which needs no boundary file."""

from collections.abc import Iterator
from itertools import groupby

from road_casualties.export.casualties import CASUALTY_KEY, PooledCasualties, estimate_casualties
from road_casualties.export.content import Column, Map, Table, TextColumn
from road_casualties.export.formatting import Row, format_count, format_estimate
from road_casualties.export.geography import BOUNDARY_CREDIT, NATIONAL_PROJECTION, Geography
from road_casualties.export.maps import (
    Canvas,
    Extent,
    Point,
    Projection,
    create_colour_scale,
    get_centroid,
)
from road_casualties.relations import fetch_rows

LAND = "#f7f7f5"
CELL_KILOMETRES = (0.25, 0.5, 1, 2, 5, 10)
MAXIMUM_CELLS_ACROSS = 45
LISTED_CELL_COUNT, MARKED_CELL_COUNT = 10, 5
MINIMUM_SHADED_ESTIMATE = 0.5
QUANTILES = (0.4, 0.7, 0.9, 0.97)
# More dots than this would hide the shading.
MAXIMUM_DOT_COUNT = 25_000
# Without a boundary, this share of positions on each side does not set the extent, because a few
# are recorded far from where they belong.
TRIMMED_SHARE = 0.005


def create_grid_map(casualties: PooledCasualties, geography: Geography) -> Map | None:
    results, connection = casualties.results, casualties.results.connection
    is_national = results.is_national and not results.area
    [(longitude,)] = connection.sql("select median(longitude) from pooled_casualties").fetchall()
    if longitude is None:
        return None
    projection = NATIONAL_PROJECTION if is_national else Projection(round(longitude, 2))
    outline = geography.project(projection, geography.subject_codes)
    positions = f"select *, {projection.get_sql()} from pooled_casualties"
    bounds = _find_bounds(casualties, positions, outline, is_national)
    size = next(
        (size for size in CELL_KILOMETRES if bounds.size / size <= MAXIMUM_CELLS_ACROSS),
        CELL_KILOMETRES[-1],
    )
    cells = _create_cells(casualties, positions, bounds.expand(size), size)
    if not cells:
        return None

    shapes = [*outline, *(_get_square(cell, size) for cell in cells)]
    extent = Extent.from_points(point for ring in shapes for point in ring).expand(size / 2)
    canvas = Canvas(extent, maximum_height=900 if is_national else 640)
    canvas.add_polygons(outline, "land", LAND)
    scale = create_colour_scale([cell["cell_estimate"] for cell in cells], QUANTILES)
    for colour, shaded in groupby(cells, lambda cell: scale.get_colour(cell["cell_estimate"])):
        canvas.add_polygons((_get_square(cell, size) for cell in shaded), "cell", colour)
    dots = [] if is_national else _read_dots(casualties, projection)
    canvas.add_dots(filter(extent.contains, dots))
    if len(geography.subject_codes) == 1:
        canvas.add_polygons(outline, "outline")
    marked = cells[:MARKED_CELL_COUNT]
    canvas.add_markers([get_centroid([_get_square(cell, size)]) for cell in marked])

    side = f"{size:g} km" if size >= 1 else f"{size * 1000:g} metre"
    table = _create_table(casualties, side)
    names_authority = not results.area or results.area.kind != "local_authority"
    labels = [_describe_cell(row, size, names_authority) for row in table.rows[: len(marked)]]
    return Map(
        f"The highest estimate for a {side} square was {format_estimate(table.rows[0])}",
        f"Map of casualties on a grid. The squares with the most are: {'; '.join(labels)}.",
        canvas.render(),
        table,
        f"Casualties in work-related collisions in each {side} square, {results.subject_label}, "
        f"{casualties.period}",
        "Estimated casualties in a square",
        scale.list_classes(),
        " ".join(_list_key_sentences(casualties, bool(dots), bool(outline))),
        labels,
    )


def _create_cells(
    casualties: PooledCasualties, positions: str, bounds: Extent, size: float
) -> list[Row]:
    """Create `mapped_casualties` and `map_cells`, and return the cells from the highest down."""
    connection = casualties.results.connection
    connection.execute(f"""
        create or replace temporary view mapped_casualties as
        select *, floor(x / {size})::integer as cell_column, floor(y / {size})::integer as cell_row
        from ({positions})
        where x between {bounds.west} and {bounds.east}
            and y between {bounds.south} and {bounds.north};

        create or replace temporary table map_cells as
        select
            cell_column,
            cell_row,
            sum(collision_work_probability::decimal(18, 9))::double as cell_estimate,
            row_number() over (order by cell_estimate desc, cell_column, cell_row) as cell_rank
        from mapped_casualties
        group by cell_column, cell_row
        having cell_estimate >= {MINIMUM_SHADED_ESTIMATE}
    """)
    return fetch_rows(connection.table("map_cells").order("cell_rank"))


def _read_dots(casualties: PooledCasualties, projection: Projection) -> list[Point]:
    """Return the positions of the subject's collisions in every year, unless they are too many."""
    dots = casualties.results.connection.sql(f"""
        select {projection.get_sql()} from collision_details
        where {casualties.results.record_condition} and longitude + latitude is not null
        limit {MAXIMUM_DOT_COUNT + 1}
    """).fetchall()
    return dots if len(dots) <= MAXIMUM_DOT_COUNT else []


def _list_key_sentences(
    casualties: PooledCasualties, has_dots: bool, has_outline: bool
) -> Iterator[str]:
    yield f"Squares with under {MINIMUM_SHADED_ESTIMATE} are not shaded."
    if has_dots:
        yield "To show the roads, dots mark every reported collision in any year."
    [(count,)] = casualties.results.connection.sql(
        "select (select count(*) from pooled_casualties) - count(*) from mapped_casualties"
    ).fetchall()
    if count:
        subject = format_count(count, "reported casualty has", "reported casualties have")
        yield f"{subject} no position, or one beyond the map."
    if has_outline:
        yield BOUNDARY_CREDIT


def _find_bounds(
    casualties: PooledCasualties, positions: str, outline: list[list[Point]], is_national: bool
) -> Extent:
    if outline:
        return Extent.from_points(point for ring in outline for point in ring)
    share = 0 if is_national else TRIMMED_SHARE
    limits = (f"quantile_disc({axis}, {q})" for q in (share, 1 - share) for axis in "xy")
    [row] = casualties.results.connection.sql(
        f"select {', '.join(limits)} from ({positions})"
    ).fetchall()
    extent = Extent(*row)
    return extent.expand(0.1 * extent.size)


def _get_square(cell: Row, size: float) -> list[Point]:
    column, row = cell["cell_column"], cell["cell_row"]
    corners = [(column, row), (column + 1, row), (column + 1, row + 1), (column, row + 1)]
    return [(x * size, y * size) for x, y in corners]


def _create_table(casualties: PooledCasualties, side: str) -> Table:
    listed = f"""
        from mapped_casualties inner join map_cells using (cell_column, cell_row)
        where cell_rank <= {LISTED_CELL_COUNT}
    """
    estimates = estimate_casualties(
        casualties.results, f"select {CASUALTY_KEY}, cell_rank as category {listed}"
    )
    # The ordered aggregates break ties in the same way in every export.
    places = casualties.results.connection.sql(f"""
        select
            cell_rank as category,
            coalesce(mode(local_authority order by local_authority), 'Not known') as authority,
            coalesce(mode(road_name order by road_name), 'None') as road_name,
            round(median(latitude), 3) as latitude,
            round(median(longitude), 3) as longitude
        {listed} group by cell_rank
    """)
    return casualties.create_table(
        "work_grid_squares",
        f"in the {side} squares with the highest estimates",
        places.join(estimates, "category").order("category"),
        TextColumn("category", "Square"),
        TextColumn("authority", "Authority"),
        TextColumn("road_name", "Main numbered road"),
        Column("latitude", "Latitude", 3),
        Column("longitude", "Longitude", 3),
    )


def _describe_cell(row: Row, size: float, names_authority: bool) -> str:
    if names_authority and size == CELL_KILOMETRES[-1]:
        return f"Around {row['authority']}: {format_estimate(row)}"
    road = "minor roads" if row["road_name"] == "None" else f"around the {row['road_name']}"
    place = f"{row['authority']}, {road}" if names_authority else road[0].upper() + road[1:]
    return f"{place}: {format_estimate(row)}"
