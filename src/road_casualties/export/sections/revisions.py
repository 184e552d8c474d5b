"""How the estimates differ from those of the previous release."""

from road_casualties.export.content import Column, Section, TextColumn
from road_casualties.export.formatting import format_number
from road_casualties.export.results import CASUALTIES, Results

# The CSV file has every year.
YEAR_COUNT = 3


def _format_change(value: float) -> str:
    amount = format_number(abs(value))
    return (
        "made no difference" if amount == "0" else f"{'added' if value > 0 else 'removed'} {amount}"
    )


def create_revision_section(results: Results) -> Section | None:
    filters = results.get_area_filters() | {"severity": results.headline_severities}
    labels = results.read_view(
        "report.report_estimates", measure=CASUALTIES, breakdown="all", **filters
    ).select("collision_year, severity, severity_order, severity_label, year_label")
    rows = results.read_view("work_revisions", **filters).join(labels, "collision_year, severity")
    table = results.create_table(
        "work_headline_revisions",
        f"Revisions to casualties in work-related collisions, {results.subject_label}",
        rows.select("*, dense_rank() over (order by collision_year desc) as year_rank")
        .filter(f"year_rank <= {YEAR_COUNT}")
        .order("year_rank, severity_order")
        .select("* exclude (year_rank)"),
        [
            TextColumn("year_label", "Year"),
            TextColumn("severity_label", "Severity"),
            Column("previous_estimate", "Previous estimate"),
            Column("data_change", "Revised data"),
            Column("model_change", "Refitted model"),
            Column("estimate", "Current estimate"),
        ],
        ["work", "estimates"],
    )
    if not table.rows:
        return None
    latest = next(row for row in table.rows if row["severity"] == "all")
    text = (
        "Earlier estimates change when police records are added or corrected, and when the model "
        f"is fitted again. For all casualties in {latest['collision_year']}, revised data "
        f"{_format_change(latest['data_change'])} and the refitted model "
        f"{_format_change(latest['model_change'])}. The table gives whole numbers, so that small "
        "revisions can be seen."
    )
    return Section("revisions", "Revisions since the previous release", [text, table])
