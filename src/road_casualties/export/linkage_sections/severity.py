"""Clinical severity, and the police's severity against it."""

from functools import partial

from road_casualties.export import charts
from road_casualties.export.content import Column, Figure, PercentColumn, Section, Table, TextColumn
from road_casualties.export.formatting import Row, format_number, format_percent, join_with_and
from road_casualties.export.linkage_sections import groups
from road_casualties.export.results import Results

MAIS_WARNING = (
    "Clinical severity (MAIS) is approximate. It is mapped from diagnosis codes, not scored by "
    "trained coders, and has had no clinical review."
)
OUTCOMES = {"mais3_plus": "MAIS3+", "short_stay": "Stay of 0 or 1 days", "died": "Died in hospital"}
SEVERITIES = ["fatal_or_serious", "fatal", "serious", "slight"]
RANGE_COLUMNS = [Column("low", "Low reading"), Column("high", "High reading")]


def create_severity_section(results: Results) -> Section:
    section = Section("severity", "Police severity against clinical outcome")
    mais = create_mais_table(results)
    outcomes = _create_outcome_table(results, "", "for every group")
    totals = [r for r in outcomes.rows if r["dimension"] == "all" and r["share"] is not None]
    section.points = _describe_outcome(totals, "mais3_plus", "had approximate MAIS3+")
    section.blocks = [
        "Police record a casualty as fatal, serious or slight, usually without a medical "
        "assessment. Hospital diagnoses give a second measure, the Maximum Abbreviated Injury "
        "Scale (MAIS). A score of 3 or more, MAIS3+, is clinically serious.",
        MAIS_WARNING,
        *_describe_mais(mais.rows),
        mais,
        "The figures below count linked admissions only. Police severity is part of the evidence "
        "for a link, so slight casualties are linked less often, and are under-represented here.",
        *_create_severity_figure(results),
        *_describe_outcome(
            totals, "short_stay", "had a stay that ended on the same or the next day"
        ),
        *_describe_outcome(totals, "died", "died in hospital"),
        *_create_reporting_figure(results),
        *_create_trend_figure(results),
    ]
    if not totals:
        section.blocks.append("There are too few links to publish any outcome by police severity.")
    section.folded = [outcomes] if outcomes.rows else []
    return section


def create_mais_table(results: Results) -> Table:
    rows = results.read_view("publication_clinical_severity", "category_order")
    return groups.create_hospital_table(
        results,
        "clinical_severity",
        "Traffic admissions by approximate MAIS",
        rows.select(
            f"* exclude (category_order) replace ({groups.get_label_sql('category')} as category)"
        ),
        [
            TextColumn("category", "MAIS"),
            Column("admissions", "Admissions"),
            Column("linked", "Linked"),
            PercentColumn("linkage_rate", "Linkage rate", 0),
        ],
        ["mais"],
    )


def _describe_mais(rows: list[Row]) -> list[str]:
    return [
        f"{format_number(row['admissions'])} traffic admissions had MAIS3+."
        + (
            " Some codes cover both minor and serious injuries, and some have no score, so the "
            f"number could be from {format_number(row['low'])} to {format_number(row['high'])}."
            if row["low"] is not None
            else ""
        )
        for row in rows
        if row["category"] == "3 or more" and not row["is_suppressed"]
    ]


def _select_most_detailed(rows: list[Row]) -> list[Row]:
    """Drop the row that joins fatal and serious, if both of those are shown."""
    shown = [row for row in rows if row["share"] is not None]
    is_split = any(row["police_severity"] == "Serious" for row in shown)
    return [row for row in shown if not (is_split and row["police_severity"] == "Fatal or serious")]


def _describe_outcome(totals: list[Row], measure: str, predicate: str) -> list[str]:
    rows = _select_most_detailed([row for row in totals if row["measure"] == measure])
    if not rows:
        return []
    decimal_places = int(measure == "died")
    parts = [
        f"{format_percent(row['share'], decimal_places)} of {row['police_severity'].lower()}"
        for row in rows
    ]
    return [f"Among linked admissions, {join_with_and(parts)} casualties {predicate}."]


def _create_outcome_table(results: Results, dimension: str, label: str) -> Table:
    """The MAIS3+ rows of one `dimension`, or with no dimension every row."""
    filters = {"dimension": dimension, "measure": "mais3_plus"} if dimension else {}
    position = f"list_position({list(OUTCOMES)}, measure)"
    order = f"{position}, list_position({SEVERITIES}, police_severity)"
    rows = groups.read_groups(results, "publication_severity_outcomes", order, **filters)
    rows = rows.select(f"""
        * replace ({groups.get_label_sql("police_severity")} as police_severity),
        {list(OUTCOMES.values())}[{position}] as outcome
    """)
    labels = {"": [*groups.GROUP_COLUMNS, TextColumn("outcome", "Outcome")], "all": []}
    return groups.create_hospital_table(
        results,
        f"mais3_plus_by_{dimension}".replace("_all", "_police_severity")
        if dimension
        else "police_severity_outcomes",
        f"Linked admissions with {'approximate MAIS3+' if dimension else 'each outcome'}, by "
        f"police severity{', ' * bool(label)}{label}",
        rows,
        [
            *labels.get(dimension, [TextColumn("category", "Category")]),
            TextColumn("police_severity", "Police severity"),
            Column("linked", "Linked"),
            Column("admissions", "With MAIS3+" if dimension else "With the outcome"),
            PercentColumn("share", "Share", 0 if dimension else 1),
            *(RANGE_COLUMNS if dimension else []),
        ],
        ["mais"],
    )


def _create_severity_figure(results: Results) -> list[Figure]:
    table = _create_outcome_table(results, "all", "")
    rows = _select_most_detailed(table.rows)
    if not rows:
        return []
    marks = [
        {
            "label": row["police_severity"],
            "series": "MAIS3+",
            "value": row["share"],
            "lower": row["low"] / row["linked"],
            "upper": row["high"] / row["linked"],
            "text": format_percent(row["share"]),
        }
        for row in rows
    ]
    last = rows[-1]
    return [
        Figure(
            f"{format_percent(last['share'])} of linked admissions that police recorded as "
            f"{last['police_severity'].lower()} had MAIS3+",
            f"Dot chart. {charts.format_alt_text(marks)}.",
            partial(charts.draw_intervals, marks, "Share with MAIS3+", True),
            table,
            "Lines run from the low to the high reading of the injury codes. They are not "
            "confidence intervals.",
        )
    ]


def _create_reporting_figure(results: Results) -> list[Figure]:
    table = _create_outcome_table(results, "injury_based_reporting", "for each reporting system")
    rows = groups.select_named_rows(table.rows, "share")
    slight = {
        row["category"]: row["share"]
        for row in rows
        if row["police_severity"] == "Slight" and row["linked"] >= groups.MINIMUM_QUOTED_COUNT
    }
    if len(slight) < 2:
        return []
    marks = [
        {
            "label": row["police_severity"],
            "series": row["category"],
            "value": row["share"],
            "text": format_percent(row["share"]),
        }
        for row in rows
    ]
    return [
        Figure(
            f"{format_percent(slight['Injury based'])} of linked slight casualties had MAIS3+ "
            f"under injury-based reporting, and {format_percent(slight['Not injury based'])} "
            "under other systems",
            f"Bar chart. {charts.format_alt_text(marks)}.",
            partial(charts.draw_bars, marks, "Share with MAIS3+", True),
            table,
            "Under injury-based reporting, the officer records the injury and the system sets the "
            "severity. Forces and years differ in other ways too.",
        )
    ]


def _create_trend_figure(results: Results) -> list[Figure]:
    table = _create_outcome_table(results, "year", "in each year")
    rows = groups.select_whole_years(table.rows, "share")
    if len({row["year"] for row in rows}) < 3:
        return []
    marks = [
        {"year": row["year"], "series": row["police_severity"]}
        | dict.fromkeys(("value", "lower", "upper"), row["share"])
        for row in rows
    ]
    latest = [
        f"{format_percent(row['share'])} of {row['police_severity'].lower()}"
        for row in rows
        if row["year"] == rows[-1]["year"]
    ]
    values = [f"{r['year']}, {r['police_severity']}: {format_percent(r['share'])}" for r in rows]
    return [
        Figure(
            f"In {rows[-1]['year']}, {join_with_and(latest)} casualties who were linked had MAIS3+",
            f"Line chart. {'; '.join(values)}.",
            partial(charts.draw_trend, marks, "Share with MAIS3+", True),
            table,
            groups.describe_omitted_years(table.rows, rows),
        )
    ]
