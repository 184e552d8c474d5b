"""Casualties in work-related collisions, year by year."""

from collections.abc import Sequence
from functools import partial

from road_casualties.export import charts
from road_casualties.export.content import Figure, Section, Table, TextColumn
from road_casualties.export.formatting import (
    Row,
    format_estimate,
    format_people,
    format_percent,
    format_years,
    group_consecutive_years,
    join_with_and,
)
from road_casualties.export.results import Results
from road_casualties.export.sections.estimates import (
    SEVERITY_PHRASES,
    create_estimate_table,
    prepend_area_column,
    select_subject_rows,
    to_count_marks,
    to_share_marks,
)

RESTRICTED_YEARS = {2020, 2021}


def create_trend_section(results: Results, changes: Table | None) -> Section | None:
    if len(set(results.years) - set(results.part_years)) < 2:
        return None
    section = Section("trends", "Change over time")
    create_table = partial(
        create_estimate_table,
        results,
        labels=prepend_area_column(results, TextColumn("year_label", "Year")),
        order="collision_year",
    )
    labels = {row["severity"]: row["severity_label"] for row in results.casualty_totals}
    section.blocks.append(" ".join(_list_trend_cautions(results)))
    if changes and changes.rows:
        section.blocks.append(changes)
    for name, severity in (("work_ksi_by_year", results.ksi), ("work_killed_by_year", "killed")):
        table = create_table(
            name,
            f"{labels[severity]} in work-related collisions, {results.subject_label}, "
            f"{format_years(results.get_years(severity))}",
            severity=severity,
            **results.get_area_filters(),
        )
        rows = _select_whole_years(table.rows)
        # A line through a few deaths would show only chance. The workbook has the figures.
        if len(rows) < 2 or (severity == "killed" and all(row["has_few_records"] for row in rows)):
            continue
        ends = (
            rows[-1:] if severity == "ksi" else _select_comparable_ends(results, rows, "estimate")
        )
        outcome = SEVERITY_PHRASES[severity]
        message = _describe_change(ends, outcome)
        draw = partial(charts.draw_trend, to_count_marks(rows), f"People {outcome}", False)
        section.blocks.append(
            Figure(message, f"Line chart by year. {message}.", draw, table, _describe_marks(rows))
        )
    table = create_table(
        "work_share_by_year",
        f"Share of casualties in work-related collisions, {results.scope}, {results.period}",
        **results.get_area_filters(with_total=True),
    )
    rows = [row for row in _select_whole_years(table.rows) if row["share"] is not None]
    if subject_rows := select_subject_rows(results, rows):
        message = "The work-related share of casualties was " + join_with_and(
            f"{format_percent(row['share'])} in {row['collision_year']}"
            for row in _select_comparable_ends(results, subject_rows, "share")
        )
        marks = to_share_marks(rows, "area")
        draw = partial(charts.draw_trend, marks, "Share of all casualties", True)
        section.blocks.append(
            Figure(message, f"Line chart by year. {message}.", draw, table, _describe_marks(rows))
        )
    return section


def _describe_marks(rows: Sequence[Row]) -> str:
    runs = group_consecutive_years(sorted({row["collision_year"] for row in rows}))
    marks = dict.fromkeys("Shading" if len(run) > 1 else "A vertical line" for run in runs)
    has_low = any(row["is_low_reliability"] for row in rows)
    return f"{' or '.join(marks).capitalize()} shows the 95% confidence interval." + (
        " Some estimates have low reliability: see the table." if has_low else ""
    )


def _select_whole_years(rows: Sequence[Row]) -> list[Row]:
    return [row for row in rows if not row["has_part_year"]]


def _select_comparable_ends(results: Results, rows: Sequence[Row], column: str) -> list[Row]:
    """Return the first and last years, or only the last if `column` should not be compared."""
    # A year of coronavirus restrictions is no baseline.
    usual = [r for r in rows if results.is_simulated or r["collision_year"] not in RESTRICTED_YEARS]
    ends = [(usual or rows[-1:])[0], rows[-1]]
    if (
        ends[0] is ends[1]
        or any(row["has_few_records"] for row in ends)
        or results.has_coverage_change(results.subject.kind, results.name)
    ):
        return ends[1:]
    first, last = (
        row["force_neutral"] / (row["records"] if column == "share" else 1) for row in ends
    )
    has_same_direction = (ends[1][column] - ends[0][column]) * (last - first) >= 0
    return ends if has_same_direction else ends[1:]


def _describe_change(ends: Sequence[Row], outcome: str) -> str:
    *earlier, last = ends
    return (
        f"An estimated {format_people(last)} {outcome} in "
        f"work-related collisions in {last['collision_year']}"
    ) + "".join(
        f", compared with {format_estimate(row)} in {row['collision_year']}" for row in earlier
    )


def _list_trend_cautions(results: Results) -> list[str]:
    cautions = [
        "Counts vary by chance from year to year, most of all for deaths and small areas. The "
        "charts' confidence intervals show only the uncertainty about journey purpose, so they do "
        "not test a change."
    ]
    if results.ksi == "ksi":
        cautions.append(
            "Serious injuries are as recorded, because the input lacks DfT's adjustment for this "
            "year, so a change in them may be a change in how police record severity."
        )
    elif missing := sorted(set(results.years) - set(results.get_years(results.ksi))):
        cautions.append(
            f"Serious injuries are not shown for {format_years(missing)}, for which the files lack "
            "DfT's adjustment for changes in how police record severity."
        )
    if results.has_coverage_change(results.subject.kind, results.name):
        cautions.append(
            "The input holds different areas in different years, so its totals cannot be "
            "compared between years."
        )
    if results.part_years:
        cautions.append(
            f"The input covers only part of {join_with_and(map(str, results.part_years))}, "
            "which the tables show and the charts leave out."
        )
    if RESTRICTED_YEARS & set(results.years) and not results.is_simulated:
        cautions.append("Coronavirus restrictions reduced travel in 2020 and 2021.")
    return cautions
