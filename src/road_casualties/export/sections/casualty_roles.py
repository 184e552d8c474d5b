"""Casualties in work-related collisions, by role, by road user and by working vehicle."""

from functools import partial

from road_casualties.export import charts
from road_casualties.export.content import Figure, Section, ShareColumn, TextColumn
from road_casualties.export.formatting import (
    format_estimate,
    format_people,
    format_percent,
    join_with_and,
)
from road_casualties.export.results import Results
from road_casualties.export.sections.estimates import (
    COUNT_COLUMNS,
    ESTIMATE_NOTES,
    RELIABILITY_COLUMN,
    create_estimate_table,
    describe_interval_marks,
    prepend_area_column,
    read_estimates,
    select_subject_rows,
    to_count_marks,
    to_share_marks,
)


def create_role_section(results: Results, other_figures: list[Figure]) -> Section:
    section = Section("who", "Who is hurt")
    section.blocks.append(
        "Working drivers include riders of motorcycles and pedal cycles. Their passengers include "
        "people on buses and in taxis. Other road users were in or on a vehicle that was not being "
        "used for work."
    )
    _add_roles(results, section)
    section.blocks += [_create_road_user_figure(results), *other_figures]
    return section


def _add_roles(results: Results, section: Section) -> None:
    rows = read_estimates(
        results,
        "category_order",
        breakdown="who_is_hurt",
        collision_year=results.year,
        **results.get_area_filters(),
    )
    table = results.create_table(
        "work_who_is_hurt",
        "Casualties in work-related collisions by role, "
        f"{results.subject_label}, {results.headline_period}",
        rows.select("*, estimate / nullif(sum(estimate) over (), 0) as share_of_work_related"),
        [
            TextColumn("category", "Role"),
            *COUNT_COLUMNS,
            ShareColumn("share_of_work_related", "Share of those hurt"),
            RELIABILITY_COLUMN,
        ],
        ESTIMATE_NOTES,
    )
    driver_share = table.rows[0]["share_of_work_related"]
    if driver_share is None:
        return
    message = (
        f"Working drivers made up {format_percent(driver_share)} of those hurt in work-related "
        "collisions"
    )
    section.points.append(
        f"{message}. The other {100 - int(format_percent(driver_share)[:-1])}% were their "
        "passengers, pedestrians and other road users."
    )
    marks = to_count_marks(table.rows)
    section.blocks.append(
        Figure(
            message,
            f"Dot chart of casualties by role. {charts.format_alt_text(marks)}.",
            partial(charts.draw_intervals, marks, "Estimated casualties", False),
            table,
            describe_interval_marks(table.rows),
        )
    )


def _create_road_user_figure(results: Results) -> Figure:
    table = create_estimate_table(
        results,
        "work_road_users",
        "Number and share of casualties in work-related collisions, by road user, "
        f"{results.scope}, {results.headline_period}",
        prepend_area_column(results, TextColumn("category", "Road user")),
        "share desc, category_order",
        breakdown="road_user",
        collision_year=results.year,
        **results.get_area_filters(with_total=True),
    )
    largest = sorted(select_subject_rows(results, table.rows), key=lambda row: -row["estimate"])[:2]
    shares = join_with_and(
        f"{format_percent(row['share'])} of {row['category'].lower()} casualties" for row in largest
    )
    marks = to_share_marks(table.rows, "category")
    return Figure(
        f"Work-related collisions accounted for {shares}",
        f"Dot chart of the work-related share by road user. {charts.format_alt_text(marks)}.",
        partial(charts.draw_intervals, marks, "Share in work-related collisions", True),
        table,
        f"{describe_interval_marks(table.rows)} The method counts every bus, and every goods "
        "vehicle known to be over 3.5 tonnes, as working.",
    )


def create_vehicle_section(results: Results) -> Section:
    table = create_estimate_table(
        results,
        "work_working_vehicles",
        "Casualties in collisions with a working vehicle, by its type, "
        f"{results.subject_label}, {results.headline_period}",
        [TextColumn("category", "Working vehicle")],
        "estimate desc, category_order",
        breakdown="working_vehicle_type",
        collision_year=results.year,
        **results.get_area_filters(),
    )
    largest, marks = table.rows[0], to_count_marks(table.rows)
    message = (
        f"An estimated {format_people(largest)} hurt in collisions with a working "
        f"{largest['category'].lower()}"
    )
    others = [
        f"{format_estimate(row)} with a working {row['category'].lower()}"
        for row in table.rows[1:3]
        if row["estimate"] >= 1
    ]
    figure = Figure(
        message,
        f"Dot chart of casualties by type of working vehicle. {charts.format_alt_text(marks)}.",
        partial(charts.draw_intervals, marks, "Estimated casualties", False),
        table,
        describe_interval_marks(table.rows),
    )
    introduction = (
        "These figures count everyone hurt in a collision with each type of working vehicle, "
        "whichever vehicle they were in. A collision can involve several types, so they overlap."
    )
    point = f"{join_with_and([message, *others])}."
    return Section("vehicles", "Which working vehicles", [introduction, figure], [point])
