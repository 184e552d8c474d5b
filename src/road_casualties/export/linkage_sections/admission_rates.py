"""The share of police casualties who were admitted, and the admissions that involved work."""

from road_casualties.export.content import Column, Figure, PercentColumn, Section, Table
from road_casualties.export.formatting import (
    Row,
    format_estimate,
    format_interval,
    format_percent,
    join_with_and,
)
from road_casualties.export.linkage_sections import groups
from road_casualties.export.linkage_sections.unrecorded import describe_missing_estimate
from road_casualties.export.results import Results


def create_admission_rate_section(results: Results, status: Row) -> Section:
    section = Section("admitted", "Police casualties who were admitted")
    table = _create_table(results)
    if not table.rows or table.rows[0]["is_suppressed"]:
        section.blocks = [describe_missing_estimate(status, "casualty_rate_null_reason")]
        return section
    total = table.rows[0]
    point = (
        f"An estimated {format_percent(total['rate'], 1)} of casualties recorded by police were "
        f"admitted to hospital (95% confidence interval {format_percent(total['rate_lower'], 1)} "
        f"to {format_percent(total['rate_upper'], 1)})."
    )
    if by_severity := [
        f"{format_percent(row['rate'], 1)} of {row['category'].lower()}"
        for row in groups.select_named_rows(table.rows, "rate")
        if row["dimension"] == "police_severity" and row["category"] != "Fatal"
    ]:
        point += f" That includes {join_with_and(by_severity)} casualties."
    section.points = [point]
    section.blocks = [
        point,
        "These rates start from police records, and are corrected for missed and false links. "
        "They count emergency admissions only, so they leave out people who died before admission "
        "and those who were treated in an emergency department and sent home.",
        *_create_figure(results, "police_severity", "police severity"),
        *_create_figure(results, "road_user", "road user"),
        *_create_figure(results, "age", "age"),
    ]
    section.folded = [table]
    return section


def _create_table(results: Results, dimension: str = "", label: str = "") -> Table:
    filters = {"dimension": dimension} if dimension else {}
    return groups.create_breakdown_table(
        results,
        "casualty_admission_rates",
        "Police casualties admitted to hospital",
        groups.read_groups(results, "publication_admission_rates", **filters),
        [
            Column("casualties", "Casualties"),
            Column("estimate", "Admitted"),
            PercentColumn("rate", "Admission rate"),
            PercentColumn("rate_lower", "Lower 95% limit"),
            PercentColumn("rate_upper", "Upper 95% limit"),
        ],
        ["corrected"],
        dimension=dimension,
        label=label,
    )


def _create_figure(results: Results, dimension: str, label: str) -> list[Figure]:
    table = _create_table(results, dimension, label)
    headline = groups.describe_range(table.rows, "rate", label, "the share admitted")
    return groups.create_interval_figure(
        table, headline, "Share of casualties admitted", "rate", "casualties"
    )


def create_work_section(results: Results) -> Section | None:
    table = groups.create_hospital_table(
        results,
        "admissions_involving_work",
        "Traffic admissions from collisions that involved driving for work",
        groups.read_groups(results, "publication_work_admissions"),
        [
            *groups.GROUP_COLUMNS,
            Column("estimate", "Weighted to all admissions"),
            *groups.LIMIT_COLUMNS,
            Column("linked_estimate", "Among links"),
            Column("linked_lower", "Lower 95% limit, among links"),
            Column("linked_upper", "Upper 95% limit, among links"),
        ],
        ["work_admissions"],
    )
    if not table.rows or table.rows[0]["is_suppressed"]:
        return None
    total = table.rows[0]
    linked = {name: total[f"linked_{name}"] for name in ("estimate", "lower", "upper")}
    text = (
        f"An estimated {format_estimate(linked)} linked admissions came from collisions in which "
        f"someone was driving for work (95% confidence interval {format_interval(linked)})."
    )
    if total["estimate"] is not None:
        text += (
            f" Weighted to all traffic admissions, the estimate is {format_estimate(total)} "
            f"({format_interval(total)}). That assumes that, within each group, unlinked "
            "admissions involve work as often as linked ones."
        )
    return Section("work", "Admissions that involved driving for work", [text], folded=[table])
