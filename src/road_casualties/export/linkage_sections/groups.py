"""Tables and charts of a publication model whose rows are `dimension` and `category`."""

from collections.abc import Sequence
from functools import partial

from duckdb import DuckDBPyRelation

from road_casualties.export import charts
from road_casualties.export.content import Column, Figure, Table, TextColumn
from road_casualties.export.formatting import Row, format_percent
from road_casualties.export.results import Results

BREAKDOWN_LABELS = {
    "all": "Total",
    "police_severity": "Police severity",
    "year": "Year",
    "road_user": "Road user",
    "counterpart": "Collided with",
    "cyclist_counterpart": "Pedal cyclists, collided with",
    "age": "Age",
    "sex": "Sex",
    "imd_decile": "Deprivation decile",
    "length_of_stay": "Length of stay",
    "injury_count": "Injury diagnoses",
    "police_force_area": "Home police force area",
    "police_force": "Police force",
    "injury_based_reporting": "Police reporting system",
}
# A share of fewer records is too coarse, after rounding, to quote in a headline.
MINIMUM_QUOTED_COUNT = 50
WITHHELD = "Breakdown withheld"
CATEGORY_LABEL = f"""
    case
        when category is null then '{WITHHELD}'
        when is_part_year then category || ' (part year)'
        when dimension = 'imd_decile' and category = '1' then '1 (most deprived)'
        when dimension = 'imd_decile' and category = '10' then '10 (least deprived)'
        when dimension like '%counterpart' and category = 'None' then 'Nothing'
        when dimension != 'length_of_stay' or category = 'Unknown' then category
        when category = '0' then 'Under 1 day'
        when category = '1' then '1 day'
        else regexp_replace(category, '( or more)?$', ' days\\1')
    end
"""
GROUP_COLUMNS = [TextColumn("breakdown", "Breakdown"), TextColumn("category", "Category")]
LIMIT_COLUMNS = [Column("lower", "Lower 95% limit"), Column("upper", "Upper 95% limit")]


def get_label_sql(column: str) -> str:
    """Return SQL for the code in `column` as a label."""
    return f"coalesce(upper({column}[1]) || replace({column}[2:], '_', ' '), '{WITHHELD}')"


def read_groups(
    results: Results, model: str, order: str = "", **filters: object
) -> DuckDBPyRelation:
    """Return the labelled rows of `model`. `order` sorts the rows of one category."""
    position = f"list_position({list(BREAKDOWN_LABELS)}, dimension)"
    keys = ", ".join(filter(None, [position, "category_order", order]))
    return results.read_view(model, keys, **filters).select(f"""
        dimension,
        {list(BREAKDOWN_LABELS.values())}[{position}] as breakdown,
        {CATEGORY_LABEL} as category,
        * exclude (dimension, category, category_order, is_part_year, is_simulated)
    """)


def create_hospital_table(
    results: Results,
    name: str,
    title: str,
    relation: DuckDBPyRelation,
    columns: Sequence[Column],
    notes: Sequence[str] = (),
) -> Table:
    return results.create_table(
        name, title, relation, columns, [*notes, "disclosure"], from_hes=True
    )


def create_breakdown_table(
    results: Results,
    name: str,
    title: str,
    relation: DuckDBPyRelation,
    columns: Sequence[Column],
    notes: Sequence[str],
    *,
    dimension: str,
    label: str,
) -> Table:
    """Return the table of one `dimension`, or of every group if that is empty."""
    if dimension:
        name, title = f"{name}_by_{dimension}", f"{title}, by {label}"
        columns = [TextColumn("category", "Category"), *columns]
    else:
        title, columns = f"{title}, for every group", [*GROUP_COLUMNS, *columns]
    return create_hospital_table(results, name, title, relation, columns, notes)


def select_named_rows(rows: Sequence[Row], column: str) -> list[Row]:
    """Return the rows that have a value in `column` and a category that is worth quoting."""
    return [
        row
        for row in rows
        if row[column] is not None and row["category"] not in ("Unknown", "Other areas")
    ]


def _name_group(row: Row) -> str:
    prefix = {"age": "aged ", "imd_decile": "decile "}.get(row["dimension"], "")
    return prefix + str(row["category"]).lower().replace(" (", ", ").rstrip(")")


def describe_range(rows: Sequence[Row], column: str, label: str, subject: str) -> str | None:
    """Return a headline on the lowest and highest share in `column`, if there are two."""
    shown = [
        row
        for row in select_named_rows(rows, column)
        if row["category"] != "Other"
        and row["casualties" if "casualties" in row else "admissions"] >= MINIMUM_QUOTED_COUNT
    ]
    if len(shown) < 2:
        return None
    low, *_, high = sorted(shown, key=lambda row: row[column])
    qualifier = " among the main groups" * (len(shown) < len(rows))
    start = f"By {label}, {subject}"
    if format_percent(low[column]) == format_percent(high[column]):
        return f"{start} is {format_percent(low[column])}{qualifier or ' in every group'}"
    ends = [f"{format_percent(row[column])} ({_name_group(row)})" for row in (low, high)]
    return f"{start} runs from {ends[0]} to {ends[1]}{qualifier}"


def create_interval_figure(
    table: Table, headline: str | None, axis_title: str, share: str, denominator: str
) -> list[Figure]:
    """Chart the column `share`, between `lower` and `upper` over `denominator`."""
    if not headline:
        return []
    rows = select_named_rows(table.rows, share)
    if rows[0]["dimension"] == "road_user":
        rows.sort(key=lambda row: -row[share])
    marks = [
        {
            "label": row["category"],
            "series": axis_title,
            "value": row[share],
            "lower": row["lower"] / row[denominator],
            "upper": row["upper"] / row[denominator],
            "text": format_percent(row[share]),
        }
        for row in rows
    ]
    key = "Lines show 95% confidence intervals."
    if len(marks) < len(table.rows):
        key += " Unknown or suppressed groups are in the table only."
    draw = partial(charts.draw_intervals, marks, axis_title, True)
    return [Figure(headline, f"Dot chart. {charts.format_alt_text(marks)}.", draw, table, key)]


def describe_omitted_years(rows: Sequence[Row], charted: Sequence[Row]) -> str:
    return "Part years and suppressed years are in the table only." * (len(charted) < len(rows))


def select_whole_years(rows: Sequence[Row], column: str) -> list[Row]:
    """Return the whole years that have a value in `column`, each with its `year` as a number."""
    return [
        row | {"year": int(row["category"])}
        for row in rows
        if row["category"].isdigit() and row[column] is not None
    ]
