"""Tables of estimates, and their rows as marks on a chart, for the sections that share them."""

from collections.abc import Sequence
from typing import Any

from duckdb import DuckDBPyRelation

from road_casualties.export.content import Column, EstimateColumn, ShareColumn, Table, TextColumn
from road_casualties.export.formatting import Row, format_estimate, format_percent
from road_casualties.export.results import CASUALTIES, Results

ESTIMATE_NOTES = ["work", "estimates", "intervals", "reliability"]
CSV_COLUMNS = """
    area_type, area, area_code, collision_year, measure, severity, severity_label, breakdown,
    category, estimate, lower, upper, records, share, share_lower, share_upper, modelled_share,
    force_neutral, has_few_records, has_part_year, has_recording_bias, is_low_reliability,
    reliability, year_label, is_provisional
"""
COUNT_COLUMNS = [
    EstimateColumn("estimate", "Work-related"),
    EstimateColumn("lower", "Lower 95% limit"),
    EstimateColumn("upper", "Upper 95% limit"),
]
SHARE_COLUMNS = [
    Column("records", "All reported"),
    ShareColumn("share", "Share of all reported"),
    ShareColumn("share_lower", "Share, lower limit"),
    ShareColumn("share_upper", "Share, upper limit"),
]
SEVERITY_PHRASES = {
    "all": "killed or injured",
    "killed": "killed",
    "ksi": "killed or seriously injured (as recorded)",
    "ksi_adjusted": "killed or seriously injured",
}
# SQL for the label of the column `outcome`, from the macro `classify_difference`.
OUTCOME_LABEL = """
    case outcome
        when 'higher' then 'Higher'
        when 'lower' then 'Lower'
        when 'depends_on_recording' then 'Depends on police recording'
        when 'no_clear_difference' then 'No clear difference'
        when 'not_comparable' then 'Not tested'
    end as outcome_label
"""
RELIABILITY_COLUMN = TextColumn("reliability", "Reliability")


def read_estimates(results: Results, order: str, **filters: Any) -> DuckDBPyRelation:
    """Return single years' estimates of all casualties, unless `filters` select others."""
    filters = {"measure": CASUALTIES, "breakdown": "all", "severity": "all"} | filters
    order = f"is_total, area_type, area, {order}"
    return results.read_view("report.report_estimates", order, **filters).select(CSV_COLUMNS)


def create_estimate_table(
    results: Results, name: str, title: str, labels: Sequence[Column], order: str, **filters: Any
) -> Table:
    notes = list(ESTIMATE_NOTES)
    if filters.get("severity", "all") not in ("all", "killed"):
        notes.append("severity")
    if results.area or "area" in {label.name for label in labels}:
        notes.append("areas")
    columns = [*labels, *COUNT_COLUMNS, *SHARE_COLUMNS, RELIABILITY_COLUMN]
    relation = read_estimates(results, order, **filters)
    return results.create_table(name, title, relation, columns, notes)


def prepend_area_column(results: Results, *columns: Column) -> list[Column]:
    return [TextColumn("area", "Area"), *columns] if results.area else list(columns)


def select_subject_rows(results: Results, rows: Sequence[Row]) -> list[Row]:
    return [row for row in rows if row["area_type"] == results.subject.kind]


def get_neutral_share(row: Row) -> float:
    return row["force_neutral"] / row["records"]


def _get_reliability_marker(row: Row, rows: Sequence[Row]) -> str:
    """An asterisk, unless every row would have one."""
    is_low = [bool(each.get("is_low_reliability")) for each in rows]
    return "*" if row.get("is_low_reliability") and not all(is_low) else ""


def to_share_marks(rows: Sequence[Row], label: str) -> list[Row]:
    return [
        {
            "label": row[label],
            "year": row["collision_year"],
            "series": row["area"],
            "value": row["share"],
            "lower": row["share_lower"],
            "upper": row["share_upper"],
            "text": format_percent(row["share"]) + _get_reliability_marker(row, rows),
        }
        for row in rows
        if row["share"] is not None
    ]


def to_count_marks(rows: Sequence[Row]) -> list[Row]:
    return [
        {
            "label": row["category"],
            "year": row.get("collision_year"),
            "series": row.get("area", ""),
            "value": row["estimate"],
            "lower": row["lower"],
            "upper": row["upper"],
            "text": format_estimate(row) + _get_reliability_marker(row, rows),
        }
        for row in rows
    ]


def describe_interval_marks(rows: Sequence[Row]) -> str:
    is_low = [bool(row.get("is_low_reliability")) for row in rows if row["share"] is not None]
    key = "Lines show 95% confidence intervals."
    if not any(is_low):
        return key
    subject = "All these estimates have low" if all(is_low) else "* Low"
    return f"{key} {subject} reliability: the table says why."
