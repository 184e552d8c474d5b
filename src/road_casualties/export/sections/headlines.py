"""The headline figures for the latest year, and how they compare with earlier years."""

from collections.abc import Iterator
from functools import partial

from road_casualties.export import charts
from road_casualties.export.content import EstimateColumn, Figure, Section, Table, TextColumn
from road_casualties.export.formatting import (
    Row,
    format_count,
    format_estimate,
    format_interval,
    format_people,
    format_percent,
    format_years,
    join_with_and,
)
from road_casualties.export.results import Results
from road_casualties.export.sections.estimates import (
    OUTCOME_LABEL,
    SEVERITY_PHRASES,
    create_estimate_table,
    describe_interval_marks,
    get_neutral_share,
    prepend_area_column,
    select_subject_rows,
    to_share_marks,
)

MINIMUM_DEATHS_FOR_ESTIMATE = 10


def create_headline_table(results: Results) -> Table:
    return create_estimate_table(
        results,
        "work_headlines",
        "Number and share of casualties in work-related collisions, by severity, "
        f"{results.scope}, {results.headline_period}",
        prepend_area_column(results, TextColumn("severity_label", "Severity")),
        "severity_order",
        severity=results.headline_severities,
        collision_year=results.year,
        **results.get_area_filters(with_total=True),
    )


def create_change_table(results: Results) -> Table | None:
    """Return the headline year against earlier ones, unless they cover different areas."""
    if results.has_coverage_change(results.subject.kind, results.name):
        return None
    rows = results.read_view(
        "report.report_changes",
        "severity_order desc, basis desc",
        severity=["killed", "ksi_adjusted"],
        collision_year=results.year,
        **results.get_area_filters(),
    )
    period = """
        if(basis = 'baseline', 'Average of ', '') || case
            when len(earlier_years) = 3 then earlier_years[1] || ' to ' || earlier_years[3]
            else array_to_string(earlier_years, ' and ')
        end
    """
    return results.create_table(
        "work_changes",
        f"Casualties in work-related collisions in {results.headline_period} against earlier "
        f"years, {results.subject_label}",
        rows.select(f"* exclude (severity_order), {period} as earlier_period, {OUTCOME_LABEL}"),
        [
            TextColumn("severity_label", "Severity"),
            TextColumn("earlier_period", "Compared with"),
            EstimateColumn("earlier_estimate", "Then", limits=("earlier_lower", "earlier_upper")),
            EstimateColumn("estimate", f"In {results.year}"),
            TextColumn("outcome_label", "Change"),
        ],
        ["work", "estimates", "severity", "chance"],
    )


def create_headline_section(results: Results, table: Table, changes: Table | None) -> Section:
    killed, ksi, casualties = select_subject_rows(results, table.rows)
    marks = to_share_marks(table.rows, "severity_label")
    section = Section("casualties", "Casualties in work-related collisions")
    section.blocks += [
        "A collision is work-related if any driver or rider in it was travelling as part of their "
        "job. Commuting does not count. These figures include everyone hurt in such a collision. "
        "Where police did not record the purpose of a journey, a model estimates it: "
        f"{format_percent(casualties['modelled_share'] or 0)} of the estimate for all casualties "
        "comes from the model.",
        Figure(
            f"Work-related collisions accounted for {format_percent(casualties['share'])} of "
            "casualties" + (f" in {results.subject_label}" if results.area else ""),
            f"Dot chart of the work-related share by severity. {charts.format_alt_text(marks)}.",
            partial(charts.draw_intervals, marks, "Share in work-related collisions", True),
            table,
            describe_interval_marks(table.rows),
        ),
    ]
    total = table.rows[-1]
    if total["records"] > casualties["records"] and not casualties["has_few_records"]:
        section.blocks.append(
            compare_shares(casualties, total, results.subject_label, results.total_label)
        )
    change_rows = changes.rows if changes else []
    section.points += _list_main_points(results, killed, ksi, casualties, change_rows)
    return section


def _list_main_points(
    results: Results, killed: Row, ksi: Row, casualties: Row, changes: list[Row]
) -> Iterator[str]:
    scope = f"in {results.subject_label} in {results.headline_period}"
    if casualties["has_few_records"]:
        yield (
            f"Police reported {format_count(casualties['records'], 'casualty', 'casualties')} "
            f"{scope}. That is too few for a reliable estimate of how many were in work-related "
            f"collisions: the 95% confidence interval is {format_interval(casualties)}."
        )
    elif ksi["records"]:
        yield (
            f"An estimated {format_people(ksi)} {SEVERITY_PHRASES[ksi['severity']]} in collisions "
            f"involving someone driving for work {scope} (95% confidence interval "
            f"{format_interval(ksi)}). That is {format_percent(ksi['share'])} of all those killed "
            "or seriously injured on the roads."
        )
        if rows := [row for row in changes if row["severity"] == ksi["severity"]]:
            yield describe_changes(rows)
    if killed["records"]:
        yield describe_deaths(killed)
    if casualties["has_few_records"]:
        return
    yield (
        f"Counting slight injuries too, an estimated {format_people(casualties)} killed or injured "
        f"in work-related collisions ({format_interval(casualties)}), or "
        f"{format_percent(casualties['share'])} of all reported road casualties."
    )
    if casualties["has_recording_bias"]:
        yield (
            "These estimates depend on how the police record journey purpose. With average "
            f"recording, the number killed or seriously injured would be "
            f"{format_estimate(ksi, 'force_neutral')}, and all casualties "
            f"{format_estimate(casualties, 'force_neutral')}."
        )


def describe_deaths(row: Row) -> str:
    """Give a count if it is certain, and only the interval if there were few deaths."""
    estimate, lower, upper = (format_estimate(row, name) for name in ("estimate", "lower", "upper"))
    people = format_count(row["records"], "person", "people")
    if row["records"] >= MINIMUM_DEATHS_FOR_ESTIMATE and lower != upper:
        return (
            f"Of the {people} killed on the roads, an estimated {estimate} died in a work-related "
            f"collision ({format_interval(row)})."
        )
    number = estimate if lower == upper else f"{lower} to {upper}"
    return (
        f"Police reported {people} killed on the roads. The number killed in a work-related "
        f"collision was {'probably ' * (row['lower'] != row['upper'])}{number}."
    )


def describe_changes(rows: list[Row]) -> str:
    """Describe rows of `report_changes` for one severity."""
    figures = []
    periods: dict[str, list[str]] = {}
    for row in rows:
        earlier = {name: row[f"earlier_{name}"] for name in ("estimate", "lower", "upper")}
        years, is_baseline = format_years(row["earlier_years"]), row["basis"] == "baseline"
        figures.append(f"{'an average of ' * is_baseline}{format_estimate(earlier)} in {years}")
        periods.setdefault(row["outcome"], []).append("the average" if is_baseline else years)
    verdicts = {
        "higher": "The rise from {} is more than chance would explain.",
        "lower": "The fall from {} is more than chance would explain.",
        "depends_on_recording": "The change from {} depends on how police record journeys.",
        "no_clear_difference": "The difference from {} could be due to chance.",
    }
    if len(rows) == 2 and list(periods) == ["no_clear_difference"]:
        sentences = ["Both differences could be due to chance."]
    else:
        sentences = [verdicts[key].format(join_with_and(names)) for key, names in periods.items()]
    return " ".join([f"It compares with {join_with_and(figures)}.", *sentences])


def compare_shares(subject: Row, total: Row, subject_label: str, total_label: str) -> str:
    """Claim a difference only if it holds under both DfT's and the force-neutral estimate."""
    lower = subject["share_lower"] - total["share_upper"]
    upper = subject["share_upper"] - total["share_lower"]
    shift = (
        get_neutral_share(subject) - subject["share"] - (get_neutral_share(total) - total["share"])
    )
    # A flagged interval already includes its own shift.
    shifted_lower, shifted_upper = lower + shift, upper + shift
    if subject["has_recording_bias"]:
        own_shift = get_neutral_share(subject) - subject["share"]
        shifted_lower -= min(own_shift, 0)
        shifted_upper -= max(own_shift, 0)
    shares = (
        f"The work-related share of casualties was {format_percent(subject['share'])} in "
        f"{subject_label}, against {format_percent(total['share'])} in {total_label}."
    )
    if min(lower, shifted_lower) > 0 or max(upper, shifted_upper) < 0:
        return f"{shares} The difference remains after allowing for how forces record journeys."
    if subject["has_recording_bias"] or lower > 0 or upper < 0:
        return (
            f"The work-related share of casualties in {subject_label} cannot be told apart from "
            f"that in {total_label}, once differences in police recording are allowed for."
        )
    return f"{shares} Their confidence intervals overlap, so treat any difference with caution."
