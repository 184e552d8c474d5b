"""The sources, the method, the flow of records and the linkage rates."""

from collections.abc import Sequence
from functools import partial

from road_casualties.export import charts
from road_casualties.export.content import (
    Column,
    Figure,
    PercentColumn,
    Section,
    Table,
    fetch_rows,
)
from road_casualties.export.formatting import Row, format_number, format_percent, join_with_and
from road_casualties.export.linkage_sections import groups
from road_casualties.export.results import Results
from road_casualties.export.sections.sources import create_flow_table

SOURCE_NAMES = {
    "hes_episodes": "Hospital Episode Statistics (HES)",
    "health_records": "health records supplied for this build",
}


def create_rate_section(results: Results, status: Row) -> Section:
    table = create_rate_table(results)
    section = Section("linkage", "How the records were linked", folded=[table])
    section.points = [_describe_rate(results, status, table.rows)]
    section.blocks = [
        _describe_method(results, status),
        create_flow_table(results, for_linkage=True),
        *_describe_end_of_flow(table.rows[0]),
        _describe_rates(status),
        *_create_rate_figure(results, "road_user", "road user"),
        *_create_rate_figure(results, "length_of_stay", "length of stay"),
        *_create_rate_figure(results, "year", "year of admission"),
    ]
    return section


def format_period(status: Row) -> str:
    return " to ".join(dict.fromkeys(str(status[end]) for end in ("first_year", "last_year")))


def _describe_method(results: Results, status: Row) -> str:
    kinds = {row["kind"] for row in fetch_rows(results.read_view("publication_input_files"))}
    sources = join_with_and(name for kind, name in SOURCE_NAMES.items() if kind in kinds)
    settings = results.run_record
    if status["linkage_method"] == "learned":
        method = "our own learned method, not DfT's,"
        origin = "a file" if status["learned_status"] == "loaded" else "these records"
        rule = (
            f"Its weights come from {origin}. A pair counts as linked from a match probability of "
            f"{settings['learned_minimum_probability']}."
        )
    else:
        method = "DfT's method"
        rule = (
            f"The weights are version {settings['linkage_weight_version']}. A pair counts as "
            f"linked if its confidence band is {status['lowest_linked_band']} or better."
        )
    return (
        f"Emergency admissions in {sources} were linked to police (STATS19) casualties for "
        f"{format_period(status)}. The two share no identifier, so {method} scores each possible "
        f"pair on age, sex, date, road user, severity and home location. {rule}"
    )


def _describe_end_of_flow(total: Row) -> list[str]:
    if total["is_suppressed"]:
        return []
    return [
        "Each hospital record is in one row of that table. The last rows are the admissions that "
        f"were searched for. Of the {format_number(total['admissions'])} with a traffic cause "
        f"code, {format_number(total['linked'])} were linked."
    ]


def _describe_rates(status: Row) -> str:
    introduction = (
        "The linkage rate is the share of emergency admissions for traffic injuries that were "
        "linked. It is not corrected for missed links, and does not measure how complete police "
        "records are."
    )
    qualifications = {
        "DfT's method needs home postcodes, which the hospital extract does not have.": (
            status["published_status"] == "no_postcode_column"
        ),
        "Admissions from files with no home postcodes are left out.": (
            status["published_status"] == "partly_run" and status["linkage_method"] != "learned"
        ),
        "Patients who live outside the police areas in the input count only if they were linked.": (
            status["has_admissions_outside_police_area"]
        ),
        "The rates allow for residents who were hurt in other police areas, so they are not simply "
        "the linked over the admissions.": status["has_adjusted_rates"],
        "Most patients' home areas are unknown, so people hurt outside the police areas in the "
        "input may be counted, which lowers the rate.": not status["are_home_areas_known"],
        "No figure is given by length of stay: too many stays have no recorded discharge.": (
            not status["are_stays_known"]
        ),
    }
    return " ".join([introduction, *(text for text, applies in qualifications.items() if applies)])


def _describe_rate(results: Results, status: Row, rows: Sequence[Row]) -> str:
    total = rows[0]
    if total["is_suppressed"]:
        return "There are too few hospital records to publish a linkage rate."
    if total["linkage_rate"] is None:
        return (
            f"{format_number(total['linked'])} admissions for traffic injuries were linked to a "
            "police record. The extracts do not allow a linkage rate."
        )
    data = "simulated hospital records" if results.is_linkage_simulated else "hospital records"
    scope = f"Across all the {data}"
    if status["has_admissions_outside_police_area"]:
        scope = f"In the {data} for the police areas covered"
    method = " by our learned method" if status["linkage_method"] == "learned" else ""
    point = (
        f"{scope}, {format_percent(total['linkage_rate'])} of {format_number(total['admissions'])} "
        f"admissions for traffic injuries were linked to a police record{method}."
    )
    if status["has_adjusted_rates"]:
        point = (
            f"{scope}, the linkage rate{method} was {format_percent(total['linkage_rate'])} of "
            "admissions for traffic injuries, allowing for people hurt outside their home area."
        )
    if total["dft_linkage_rate"] is not None:
        point += f" DfT linked {format_percent(total['dft_linkage_rate'])} for England."
    if results.area and results.area.kind == "police_force":
        point += "".join(
            f" For people living in {results.subject_label}, our rate was "
            f"{format_percent(row['linkage_rate'])}."
            for row in rows
            if row["category"] == results.name and row["linkage_rate"] is not None
        )
    return point


def create_rate_table(results: Results, dimension: str = "", label: str = "") -> Table:
    filters = {"dimension": dimension} if dimension else {}
    return groups.create_breakdown_table(
        results,
        "linkage_rates",
        "Traffic admissions linked to a police record",
        groups.read_groups(results, "publication_linkage_rates", **filters),
        [
            Column("admissions", "Admissions"),
            Column("linked", "Linked"),
            PercentColumn("linkage_rate", "Linkage rate", 0),
            PercentColumn("dft_linkage_rate", "DfT's rate, England", 0, can_be_suppressed=False),
        ],
        ["linkage"],
        dimension=dimension,
        label=label,
    )


def _create_rate_figure(results: Results, dimension: str, label: str) -> list[Figure]:
    table = create_rate_table(results, dimension, label)
    headline = groups.describe_range(table.rows, "linkage_rate", label, "the linkage rate")
    if not headline:
        return []
    rows = table.rows
    if dimension == "road_user":
        rows = sorted(rows, key=lambda row: -(row["linkage_rate"] or 0))
    marks = [
        {
            "label": row["category"],
            "series": "This build",
            "value": row["linkage_rate"] or 0,
            "text": _append_dft_rate(table.columns[3].format_value(row), row["dft_linkage_rate"]),
        }
        for row in rows
    ]
    draw = partial(charts.draw_bars, marks, "Share of admissions linked", True)
    return [Figure(headline, f"Bar chart. {charts.format_alt_text(marks)}.", draw, table)]


def _append_dft_rate(ours: str, dft_share: float | None) -> str:
    return ours if dft_share is None else f"{ours} (DfT {format_percent(dft_share)})"
