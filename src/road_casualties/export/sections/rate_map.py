"""The map of rates across authorities."""

from road_casualties.export.content import EstimateColumn, Map, Table, TextColumn
from road_casualties.export.formatting import Row, format_estimate, format_number
from road_casualties.export.geography import BOUNDARY_CREDIT, NATIONAL_PROJECTION, Geography
from road_casualties.export.maps import (
    NO_DATA,
    Canvas,
    ColourScale,
    Extent,
    Point,
    Projection,
    create_colour_scale,
    get_centroid,
)
from road_casualties.export.results import Results
from road_casualties.relations import fetch_rows

RATE_COLUMNS = [
    EstimateColumn("rate", "Rate", 1),
    EstimateColumn("lower", "Lower 95% limit", 1),
    EstimateColumn("upper", "Upper 95% limit", 1),
]
POOLED_RATE_COLUMNS = [
    *RATE_COLUMNS,
    TextColumn("has_recording_bias", "Sensitive to police recording"),
]
QUINTILES = (0.2, 0.4, 0.6, 0.8)
MAXIMUM_MARKER_COUNT = 14
LONDON_CODE_PREFIX = "E09"
HATCH_PATTERN = (
    '<pattern id="hatch" width="10" height="10" patternUnits="userSpaceOnUse" '
    'patternTransform="rotate(45)"><path d="M1,0v10" stroke="#f46a25" stroke-width="1.2"/>'
    "</pattern>"
)
HATCH_BACKGROUND = "repeating-linear-gradient(135deg, #fff 0 4px, #f46a25 4px 5px)"


def create_rate_map(
    results: Results, geography: Geography, title: str, neighbour_codes: list[str]
) -> Map | None:
    """Return None without boundaries, or with under two authorities to compare."""
    relation = results.read_view("work_pooled_rates", area_type=geography.level)
    rates = {row["area_code"]: row for row in fetch_rows(relation)}
    subject_codes = geography.subject_codes
    focus_codes = subject_codes or sorted(rates.keys() & geography.boundaries.keys())
    if not focus_codes:
        return None
    is_national = results.is_national and not results.area
    projection = NATIONAL_PROJECTION
    if not is_national:
        projection = Projection(geography.boundaries[focus_codes[0]][0][0][0])
    shapes = {code: geography.project(projection, [code]) for code in geography.boundaries}
    extent = Extent.from_points(
        [point for code in focus_codes for ring in shapes[code] for point in ring]
        + [get_centroid(shapes[code]) for code in neighbour_codes]
    )
    canvas = Canvas(extent) if is_national else Canvas.fill_frame(extent.expand(0.1 * extent.size))
    shapes = {
        code: rings
        for code, rings in shapes.items()
        if any(canvas.extent.contains(point) for ring in rings for point in ring)
    }
    if len(shapes.keys() & rates.keys()) < 2:
        return None
    scale = create_colour_scale([row["rate"] for row in rates.values()], QUINTILES)
    canvas.elements.append(HATCH_PATTERN)
    _draw_authorities(canvas, shapes, rates, scale)
    numbered = []
    if is_national:
        _add_london(canvas, shapes, rates, scale)
    elif results.area:
        canvas.add_polygons(geography.project(projection, subject_codes), "subject")
        numbered = [code for code in [*subject_codes, *neighbour_codes] if code in rates]
        numbered = numbered if len(numbered) <= MAXIMUM_MARKER_COUNT else []
    for number, code in enumerate(numbered, start=1):
        canvas.add_number(get_centroid(shapes[code]), number)

    table = _create_table(results, geography, title, [code for code in shapes if code in rates])
    legend = scale.list_classes()
    if any(row["has_recording_bias"] for row in table.rows):
        legend.append((HATCH_BACKGROUND, "Sensitive to police recording"))
    if shapes.keys() - rates.keys():
        legend.append((NO_DATA, "No rate"))
    message = _describe_spread(table.rows)
    return Map(
        message,
        f"Map of {len(table.rows)} authorities, shaded by rate. {message}.",
        canvas.render(),
        table,
        title,
        "Rate per million residents a year",
        legend,
        f"Each shade holds about a fifth of the authorities in {results.total_label}. Differences "
        f"between shades can be due to chance. {BOUNDARY_CREDIT}",
        [f"{rates[code]['area']}: {format_estimate(rates[code], 'rate')}" for code in numbered],
    )


def _draw_authorities(
    canvas: Canvas, shapes: dict[str, list[list[Point]]], rates: dict[str, Row], scale: ColourScale
) -> None:
    for code, rings in shapes.items():
        if (row := rates.get(code)) is None:
            canvas.add_polygons(rings, "land", NO_DATA)
            continue
        tooltip = f"{row['area']}: {format_estimate(row, 'rate')}"
        canvas.add_polygons(rings, "authority", scale.get_colour(row["rate"]), tooltip)
        if row["has_recording_bias"]:
            canvas.add_polygons(rings, "hatch", "url(#hatch)", tooltip)


def _add_london(
    canvas: Canvas, shapes: dict[str, list[list[Point]]], rates: dict[str, Row], scale: ColourScale
) -> None:
    boroughs = {
        code: rings for code, rings in shapes.items() if code.startswith(LONDON_CODE_PREFIX)
    }
    if boroughs:
        points = (point for rings in boroughs.values() for ring in rings for point in ring)
        inset = Canvas(Extent.from_points(points), width=190)
        _draw_authorities(inset, boroughs, rates, scale)
        canvas.add_inset(inset, "London")


def _create_table(results: Results, geography: Geography, title: str, codes: list[str]) -> Table:
    return results.create_table(
        "work_rates_by_authority",
        f"{title}, by authority",
        results.read_view(
            "work_pooled_rates", "rate desc, area", area_type=geography.level, area_code=codes
        ),
        [TextColumn("area", "Authority"), *POOLED_RATE_COLUMNS],
        ["work", "rates", "chance"],
    )


def _describe_spread(rows: list[Row]) -> str:
    """`rows` are in descending order of rate."""
    if len(rows) < 20:
        return (
            f"Rates on this map run from {format_estimate(rows[-1], 'rate')} in {rows[-1]['area']} "
            f"to {format_estimate(rows[0], 'rate')} in {rows[0]['area']}"
        )
    high, low = (format_number(rows[len(rows) * quarter // 4]["rate"], -1) for quarter in (1, 3))
    return f"Half of the authorities on this map have a rate between {low} and {high}"
