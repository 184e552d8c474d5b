"""Traffic admissions that have no police record."""

from functools import partial

from road_casualties.export import charts
from road_casualties.export.content import Column, Figure, PercentColumn, Section, Table
from road_casualties.export.formatting import (
    Row,
    format_estimate,
    format_interval,
    format_number,
    format_percent,
)
from road_casualties.export.linkage_sections import groups
from road_casualties.export.results import Results

SCOPE_WARNING = (
    "Admissions with no police record do not measure how complete police records are. Some are "
    "outside the scope of police statistics (STATS19): they happened off the public highway, or "
    "the hospital coded them as traffic injuries in error."
)
PARTIAL_AREA_WARNING = (
    "The extracts cover an area that too many people enter or leave, so the records of one source "
    "cannot be the denominator for the other."
)
SUBJECT = "the share with no police record"


def create_unrecorded_section(results: Results, status: Row) -> Section:
    section = Section("unrecorded", "Admissions with no police record")
    everyone = _create_table(results, "all")
    if not everyone.rows or everyone.rows[0]["is_suppressed"]:
        section.blocks = [describe_missing_estimate(status, "admission_rate_null_reason")]
        return section
    total, mais3_plus = everyone.rows[0], _create_table(results, "mais3_plus")
    section.points = [
        f"An estimated {format_estimate(total)} of {format_number(total['admissions'])} traffic "
        f"admissions ({format_percent(total['share'])}) had no police record (95% confidence "
        f"interval {format_interval(total)}). Some are outside the scope of police statistics.",
        *_describe_mais3_plus(mais3_plus.rows[:1]),
    ]
    section.blocks = [
        "An admission can be unlinked because the police have no record of it, or because the "
        "linkage missed a true pair. These estimates take the unlinked admissions, subtract the "
        "missed links and add the false ones."
        + " The shares count patients from other areas who were linked, which lowers them a little."
        * status["has_admissions_outside_police_area"],
        SCOPE_WARNING,
        *_create_figure(results, "all", "road_user", "road user"),
        *_describe_cyclists(everyone.rows),
        *_create_figure(results, "mais3_plus", "road_user", "road user"),
        *_create_figure(results, "all", "age", "age"),
        *_create_figure(results, "all", "imd_decile", "deprivation decile of the patient's home"),
        *_create_trend_figure(results),
    ]
    section.folded = [table for table in (everyone, mais3_plus) if table.rows]
    return section


def describe_missing_estimate(status: Row, reason_column: str) -> str:
    """Explain why a figure that is corrected for linkage error is absent."""
    if status[reason_column]:
        return f"There is no estimate. {PARTIAL_AREA_WARNING}"
    if status["learned_status"] not in ("fitted", "loaded"):
        return (
            "There is no estimate. Correcting for missed links needs the match probabilities of "
            "our learned method, which could not be fitted to these records."
        )
    return "The estimate is suppressed, because it would reveal a small number of patients."


def _describe_mais3_plus(rows: list[Row]) -> list[str]:
    return [
        f"Among {format_number(row['admissions'])} admissions with clinically serious injuries "
        f"(approximate MAIS3+), an estimated {format_estimate(row)} "
        f"({format_percent(row['share'])}) had no police record (95% confidence interval "
        f"{format_interval(row)}). Other readings of the injury codes give from "
        f"{format_estimate(row, 'low')} to {format_estimate(row, 'high')}."
        for row in rows
        if not row["is_suppressed"]
    ]


def _describe_cyclists(rows: list[Row]) -> list[str]:
    shares = {r["category"]: r["share"] for r in rows if r["dimension"] == "cyclist_counterpart"}
    with_vehicle, alone = shares.get("Motor vehicle"), shares.get("Nothing")
    if with_vehicle is None or alone is None:
        return []
    return [
        f"Among pedal cyclists, {format_percent(with_vehicle)} of those who collided with a motor "
        f"vehicle had no police record, against {format_percent(alone)} of those who collided "
        "with nothing."
    ]


def _create_table(results: Results, population: str, dimension: str = "", label: str = "") -> Table:
    is_mais = population == "mais3_plus"
    filters = {"dimension": dimension} if dimension else {}
    rows = groups.read_groups(
        results, "publication_unrecorded_admissions", population=population, **filters
    )
    return groups.create_breakdown_table(
        results,
        "unrecorded_admissions" + "_mais3_plus" * is_mais,
        f"Traffic admissions{' with approximate MAIS3+ and' if is_mais else ' with'} no police "
        "record",
        rows.select(f"* exclude (population{'' if is_mais else ', low, high'})"),
        [
            Column("admissions", "Admissions"),
            Column("estimate", "With no police record"),
            *groups.LIMIT_COLUMNS,
            PercentColumn("share", "Share", 0),
            *[Column("low", "Low reading"), Column("high", "High reading")] * is_mais,
        ],
        ["unrecorded", "corrected", *["mais"] * is_mais],
        dimension=dimension,
        label=label,
    )


def _create_figure(results: Results, population: str, dimension: str, label: str) -> list[Figure]:
    table = _create_table(results, population, dimension, label)
    subject = "the share of MAIS3+ admissions with no police record"
    headline = groups.describe_range(
        table.rows, "share", label, subject if population == "mais3_plus" else SUBJECT
    )
    return groups.create_interval_figure(
        table, headline, "Share with no police record", "share", "admissions"
    )


def _create_trend_figure(results: Results) -> list[Figure]:
    table = _create_table(results, "all", "year", "year of admission")
    years = groups.select_whole_years(table.rows, "estimate")
    if len(years) < 3:
        return []
    marks = [
        {name: row[name] for name in ("year", "lower", "upper")}
        | {"series": "Estimate", "value": row["estimate"]}
        for row in years
    ]
    first, last = years[0], years[-1]
    return [
        Figure(
            f"An estimated {format_estimate(last)} admissions had no police record in "
            f"{last['year']}, and {format_estimate(first)} in {first['year']}",
            "Line chart. " + "; ".join(f"{r['year']}: {format_estimate(r)}" for r in years) + ".",
            partial(charts.draw_trend, marks, "Admissions with no police record", False),
            table,
            "Shading shows the 95% confidence interval. Changes in coding or coverage can move "
            "these figures. " + groups.describe_omitted_years(table.rows, years),
        )
    ]
