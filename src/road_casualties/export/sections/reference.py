"""Tables too long for the report."""

from typing import Any

from road_casualties.export.areas import AREA_TYPE_LABELS
from road_casualties.export.content import Table, TextColumn
from road_casualties.export.results import Results
from road_casualties.export.sections.estimates import ESTIMATE_NOTES, create_estimate_table

PERIOD_ORDER = "area_type, area, collision_year nulls last, measure, severity"
AREA_FILES = {
    "national": ["total", "country"],
    "police_forces": ["police_force"],
    "local_authorities": ["local_authority"],
    "highway_authorities": ["highway_authority"],
}
YEAR_ORDER = "area_type, area, collision_year, severity"
SUMMARY_FILES = [
    ("work_rates", "Rates per resident and per mile", f"{YEAR_ORDER}, denominator", ["rates"]),
    ("work_costs", "The value of prevention, in pounds", YEAR_ORDER, ["costs"]),
    ("work_revisions", "Revisions since the previous release", YEAR_ORDER, ["estimates"]),
    (
        "work_area_comparisons",
        "Pooled rates against those of other areas",
        "area_type, area, comparison, comparator",
        ["rates", "chance"],
    ),
]


def create_workbook_tables(results: Results) -> list[Table]:
    area, severity = TextColumn("area", "Area"), TextColumn("severity_label", "Severity")
    year = TextColumn("year_label", "Year")
    area_filters = results.get_area_filters(with_total=True)
    tables = [
        create_estimate_table(
            results,
            "work_casualties_by_year",
            f"Casualties in work-related collisions by severity and year, {results.scope}",
            [area, severity, year],
            "severity_order, collision_year",
            severity=["killed", "ksi", "ksi_adjusted", "all"],
            **area_filters,
        )
    ]
    tables += [
        create_estimate_table(
            results,
            f"work_{measure}_by_year",
            f"{title} by year, {results.scope}",
            [area, year],
            "collision_year",
            measure=measure,
            **area_filters,
        )
        for measure, title in {
            "collisions": "Work-related collisions",
            "vehicles": "Working vehicles in collisions",
        }.items()
    ]
    if not results.area:
        tables += [
            create_estimate_table(
                results,
                f"work_casualties_by_{area_type}",
                f"Casualties in work-related collisions by {AREA_TYPE_LABELS[area_type]}, "
                f"{results.headline_period}",
                [area, severity],
                "severity_order",
                severity=results.headline_severities,
                area_type=area_type,
                collision_year=results.year,
            )
            for area_type in ("police_force", "local_authority")
        ]
    return tables


def create_csv_tables(results: Results) -> list[Table]:
    """Whole tables, for CSV only. The estimates are split so that a spreadsheet can open each."""
    area_filters = results.get_area_filters(with_total=True) if results.area else {}
    files: dict[str, dict[str, Any]] = (
        {"work_estimates": area_filters}
        if results.area
        else {f"work_estimates_{name}": {"area_type": types} for name, types in AREA_FILES.items()}
    )
    tables = [
        results.create_table(
            name,
            "Driving for work: every measure, severity, year and breakdown",
            results.read_view(
                "work_estimates", f"{PERIOD_ORDER}, breakdown, category_order", **filters
            ),
            notes=[*ESTIMATE_NOTES, "severity", "areas", "vehicle_type"],
        )
        for name, filters in files.items()
    ]
    tables += [
        results.create_table(
            name, title, results.read_view(name, order, **area_filters), notes=notes
        )
        for name, title, order, notes in SUMMARY_FILES
    ]
    tables += [
        results.create_table(
            name,
            title,
            results.read_view(name, PERIOD_ORDER, **area_filters),
            notes=["work", "estimates"],
        )
        for name, title in {
            "work_bridge": "Driving for work: each step from recorded purpose to the estimate",
            "work_sensitivity": "Driving for work: other assumptions about unknown journeys",
        }.items()
    ]
    return [table for table in tables if table.relation.aggregate("count(*)").fetchall()[0][0]]
