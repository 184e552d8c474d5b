"""A part year, such as DfT's provisional data, against the same months of the year before."""

import datetime as dt
from functools import reduce

from duckdb import DuckDBPyRelation

from road_casualties.export.casualties import CASUALTY_KEY, NOTES, estimate_casualties
from road_casualties.export.content import Section, TextColumn
from road_casualties.export.formatting import format_estimate, format_people
from road_casualties.export.results import Results
from road_casualties.export.sections.estimates import COUNT_COLUMNS, SEVERITY_PHRASES


def _format_day(date: dt.date) -> str:
    return f"{date.day} {date:%B}"


def create_part_year_section(results: Results) -> Section | None:
    year = max(row["collision_year"] for row in results.casualty_totals)
    if year not in results.part_years:
        return None
    is_provisional = year in results.provisional_years
    section = Section(
        "part-year", f"{'Provisional figures' if is_provisional else 'Figures'} for part of {year}"
    )
    [(first, last, months)] = results.connection.sql(f"""
        select min(collision_date), max(collision_date), list(distinct collision_month)
        from collision_details where collision_year = {year}
    """).fetchall()
    if (
        year - 1 not in set(results.years) - set(results.part_years)
        or results.has_coverage_change(results.subject.kind, results.name)
        or len(months) != last.month - first.month + 1
    ):
        section.blocks.append(
            f"The figures for {year} must not be compared with a whole year's. To compare them "
            f"with the same months of {year - 1}, the input needs consecutive months of {year}, "
            f"and the whole of {year - 1} for the same areas."
        )
        return section

    days = f"{_format_day(first)} to {_format_day(last)}"
    has_adjusted = {year - 1, year} <= set(results.get_years("ksi_adjusted"))
    ksi = "ksi_adjusted" if has_adjusted else "ksi"
    conditions = {
        "killed": "severity = 'killed'",
        ksi: "true" if has_adjusted else "severity in ('killed', 'serious')",
        "all": "true",
    }
    query = f"""
        select {CASUALTY_KEY}, collision_year as category from casualty_details
        where collision_year in ({year - 1}, {year}) and {results.record_condition}
            and strftime(collision_date, '%m%d') between '{first:%m%d}' and '{last:%m%d}'
    """
    labels = {row["severity"]: row["severity_label"] for row in results.casualty_totals}
    years = results.connection.sql(f"""
        select category, list_contains({results.provisional_years}, category) as is_provisional
        from unnest([{year - 1}, {year}]) as years (category)
    """)
    parts = [
        years.join(
            estimate_casualties(
                results, f"{query} and {condition}", severity == "ksi_adjusted"
            ).select("category, estimate, lower, upper, records"),
            "category",
            "left",
        ).select(f"""
            {index} as severity_order, '{severity}' as severity,
            '{labels[severity]}' as severity_label, category as collision_year,
            is_provisional,
            category || if(is_provisional, ' (provisional)', '') as year_label,
            coalesce(columns('^(estimate|lower|upper|records)$'), 0)
        """)
        for index, (severity, condition) in enumerate(conditions.items())
    ]
    table = results.create_table(
        "work_same_months",
        f"Casualties in work-related collisions from {days}, {results.subject_label}",
        reduce(DuckDBPyRelation.union, parts).order("severity_order, collision_year"),
        [
            TextColumn("severity_label", "Severity"),
            TextColumn("year_label", "Year"),
            *COUNT_COLUMNS,
        ],
        [*NOTES, "severity"],
    )
    # Serious injuries as recorded are not comparable between years.
    severity = ksi if has_adjusted else "all"
    earlier, latest = (row for row in table.rows if row["severity"] == severity)
    section.points.append(
        f"{'Provisionally, an' if is_provisional else 'An'} estimated {format_people(latest)} "
        f"{SEVERITY_PHRASES[severity]} in work-related collisions from {days} {year}, against "
        f"{format_estimate(earlier)} in the same months of {year - 1}."
    )
    caution = "A difference may be due to chance" + (
        ", or to records that police had not yet supplied." if is_provisional else "."
    )
    section.blocks += [f"{section.points[0]} {caution}", table]
    return section
