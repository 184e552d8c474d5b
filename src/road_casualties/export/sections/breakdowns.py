"""Casualties by age, time of day and home area, pooled over recent years."""

from functools import partial

from road_casualties.export import charts
from road_casualties.export.casualties import CASUALTY_KEY, PooledCasualties, estimate_casualties
from road_casualties.export.content import Figure, Section, Table, TextColumn
from road_casualties.export.formatting import Row, format_estimate, format_interval, format_percent
from road_casualties.export.results import Results
from road_casualties.export.sections.estimates import (
    COUNT_COLUMNS,
    describe_interval_marks,
    to_count_marks,
)

PEAK_HOUR_COUNT = 3
MAXIMUM_UNKNOWN_HOME_SHARE = 1 / 3


def format_part(rows: list[Row], all_rows: list[Row]) -> str:
    """Return the estimates of `rows` as a percentage of those of `all_rows`."""
    total = sum(row["estimate"] for row in all_rows)
    return format_percent(sum(row["estimate"] for row in rows) / total if total else 0)


def create_count_figure(message: str, grouping: str, table: Table) -> Figure:
    marks = to_count_marks(table.rows)
    return Figure(
        message,
        f"Dot chart of casualties by {grouping}. {charts.format_alt_text(marks)}.",
        partial(charts.draw_intervals, marks, "Estimated casualties", False),
        table,
        describe_interval_marks(table.rows),
    )


def create_age_figure(casualties: PooledCasualties) -> list[Figure]:
    order = "try_cast(split_part(category, ' ', 1) as integer) nulls last"
    rows = casualties.estimate("age_band").order(order)
    table = casualties.create_table("work_ages", "by age", rows, TextColumn("category", "Age"))
    known = [row for row in table.rows if row["category"][0].isdigit()]
    if not known:
        return []
    largest = max(known, key=lambda row: row["estimate"])
    message = (
        f"People aged {largest['category']} were {format_part([largest], known)} of the casualties "
        "whose age is known"
    )
    return [create_count_figure(message, "age", table)]


def _format_hour(hour: int) -> str:
    return {0: "midnight", 12: "noon"}.get(hour % 24, f"{hour % 12}{'am' if hour < 12 else 'pm'}")


def create_time_section(casualties: PooledCasualties) -> Section | None:
    rows = casualties.estimate("collision_hour", "collision_hour is not null")
    label = "printf('%02d:00 to %02d:59', category, category) as hours"
    table = casualties.create_table(
        "work_hours",
        "by time of day",
        rows.select(f"*, {label}").order("category"),
        TextColumn("hours", "Time"),
    )
    if not table.rows:
        return None

    def select_hours(first_hour: int, hour_count: int) -> list[Row]:
        return [row for row in table.rows if (row["category"] - first_hour) % 24 < hour_count]

    peak = max(
        range(24), key=lambda hour: sum(r["estimate"] for r in select_hours(hour, PEAK_HOUR_COUNT))
    )
    message = (
        f"The busiest three hours were {_format_hour(peak)} to "
        f"{_format_hour((peak + PEAK_HOUR_COUNT) % 24)}, with "
        f"{format_part(select_hours(peak, PEAK_HOUR_COUNT), table.rows)} of casualties"
    )
    marks = [
        {"hour": r["category"], "value": r["estimate"], "lower": r["lower"], "upper": r["upper"]}
        for r in table.rows
    ]
    text = (
        f"In {casualties.period}, {format_part(select_hours(7, 12), table.rows)} of the "
        "casualties in work-related collisions were hurt between 7am and 7pm. Counts depend on the "
        "amount of traffic, so they do not show which hours are the most dangerous for a journey."
    )
    figure = Figure(
        message,
        f"Column chart of casualties by hour. {message}.",
        partial(charts.draw_hours, marks, "Estimated casualties"),
        table,
        describe_interval_marks(table.rows),
    )
    return Section("when", "At what times", [text, figure])


def create_home_section(casualties: PooledCasualties) -> Section:
    results = casualties.results
    section = Section("home", "Where casualties live")
    table = _create_resident_table(casualties) if results.area else _create_travel_table(casualties)
    rows = {row["position"]: row for row in table.rows}
    local, visiting, unknown = (
        rows[position]["estimate"] if position in rows else 0 for position in (1, 2, 3)
    )
    unknown_share = unknown / (local + visiting + unknown) if local + visiting else 1
    if not local or unknown_share > MAXIMUM_UNKNOWN_HOME_SHARE:
        section.blocks.append(
            "Too few records give a home area for casualties to be counted by where they live. "
            "DfT's open files give none in Scotland or in their older layouts, and few for some "
            "police forces."
        )
        return section
    place = (
        f"in {results.subject_label}" if results.area else "in the authority where they were hurt"
    )
    text = (
        "The rest of this report counts casualties where the collision happened. The home area is "
        f"known for {format_percent(1 - unknown_share)} of those in work-related collisions, and "
        f"{format_percent(local / (local + visiting))} of these lived {place}."
    )
    if results.area and results.is_national:
        text += (
            f" Counting by home instead, an estimated {format_estimate(rows[5])} residents were "
            f"hurt in work-related collisions anywhere in Great Britain in {casualties.period} "
            f"({format_interval(rows[5])}). That leaves out residents whose home was not recorded."
        )
    section.blocks += [text, table]
    return section


def _create_travel_table(casualties: PooledCasualties) -> Table:
    labels = ["In the authority of the collision", "In another authority", "Not known"]
    rows = casualties.estimate("""
        case
            when home_local_authority_code = local_authority_code then 1
            when home_local_authority_code != local_authority_code then 2
            else 3
        end
    """)
    return casualties.create_table(
        "work_homes",
        "by where they live",
        rows.select(f"category as position, * replace ({labels}[category] as category)").order("1"),
        TextColumn("category", "Home"),
        note="home",
    )


def _create_resident_table(casualties: PooledCasualties) -> Table:
    results = casualties.results
    labels = [
        "Hurt here: residents",
        "Hurt here: people who live elsewhere",
        "Hurt here: home not known",
        "Residents hurt elsewhere",
        "All residents, wherever hurt",
    ]
    is_resident = f"list_contains({results.authority_codes}::varchar[], home_local_authority_code)"
    in_period = f"from casualty_details where {casualties.year_condition}"
    rows = estimate_casualties(
        results,
        f"""
        select {CASUALTY_KEY}, case
            when ({results.record_condition}) is not true then 4
            when {is_resident} then 1
            when home_local_authority_code is not null then 2
            else 3
        end as category
        {in_period} and ({results.record_condition} or ({is_resident} and {results.is_national}))
        """,
    )
    if results.is_national:
        residents = f"select {CASUALTY_KEY}, 5 as category {in_period} and {is_resident}"
        rows = rows.union(estimate_casualties(results, residents))
    return results.create_table(
        "work_homes",
        "Casualties in work-related collisions by home and place of collision, "
        f"{results.subject_label}, {casualties.period}",
        rows.select(f"category as position, * replace ({labels}[category] as category)").order("1"),
        [TextColumn("category", "Casualties"), *COUNT_COLUMNS],
        ["work", "estimates", "intervals", "home"],
    )


def create_home_authority_table(results: Results) -> Table:
    """Return the headline year's casualties by home authority, for the workbook."""
    query = f"""
        select {CASUALTY_KEY}, coalesce(home_local_authority, 'Not known') as category
        from casualty_details where collision_year = {results.year}
    """
    return results.create_table(
        "work_casualties_by_home_authority",
        f"Casualties in work-related collisions in {results.total_label} by home local authority, "
        f"{results.headline_period}",
        estimate_casualties(results, query).order("category = 'Not known', category"),
        [TextColumn("category", "Home authority"), *COUNT_COLUMNS],
        ["work", "estimates", "intervals", "home"],
    )
