"""The value of preventing work-related collisions."""

from road_casualties.export.content import Column, EstimateColumn, Section, TextColumn
from road_casualties.export.formatting import Row, format_estimate
from road_casualties.export.results import Results
from road_casualties.relations import fetch_rows

SEVERITY_LABELS = {"killed": "Fatal", "serious": "Serious", "slight": "Slight", "all": "All"}


def format_pounds(row: Row) -> str:
    """Return the estimate and its interval, from a row in millions of pounds."""
    divisor, unit = (1000, "billion") if row["estimate"] >= 1000 else (1, "million")
    scaled = {name: row[name] / divisor for name in ("estimate", "lower", "upper")}
    estimate, lower, upper = (f"£{format_estimate(scaled, name, 1)} {unit}" for name in scaled)
    return estimate if lower == upper else f"{estimate} ({lower} to {upper})"


def create_cost_section(results: Results) -> Section | None:
    rows = results.read_view(
        "work_costs",
        severity=list(SEVERITY_LABELS),
        collision_year=results.year,
        **results.get_area_filters(),
    )
    position = f"list_position({list(SEVERITY_LABELS)}, severity)"
    names = ("estimate", "lower", "upper", "all_collisions_cost")
    millions = ", ".join(f"{name} / 1e6 as {name}" for name in names)
    rows = rows.select(
        f"* replace ({millions}), 'million pounds' as unit, "
        f"{list(SEVERITY_LABELS.values())}[{position}] as severity_label"
    ).order(position)
    totals = fetch_rows(rows.filter("severity = 'all'"))
    if not totals:
        return None
    prices = f"{totals[0]['price_year']} prices"
    places = 0 if totals[0]["estimate"] >= 50 else 1
    table = results.create_table(
        "work_headline_costs",
        f"Value of preventing work-related collisions, £ million at {prices}, "
        f"{results.subject_label}, {results.headline_period}",
        rows,
        [
            TextColumn("severity_label", "Collision severity"),
            EstimateColumn("estimate", "Work-related", places),
            EstimateColumn("lower", "Lower 95% limit", places),
            EstimateColumn("upper", "Upper 95% limit", places),
            Column("all_collisions_cost", "All reported collisions", places),
        ],
        ["work", "intervals", "costs"],
    )
    point = (
        f"Preventing the work-related collisions of {results.headline_period} would have been "
        f"worth an estimated {format_pounds(table.rows[-1])} to society, at {prices}."
    )
    text = (
        f"{point} This uses the values that DfT gives for appraising road safety schemes. It "
        "covers reported injury collisions only, and is not a sum that a council or employer would "
        "save. In a small area, one fatal collision changes it greatly."
    )
    return Section("costs", "What it costs", [text, table], [point])
