"""The quality of the links: bands, scores, false and missed links, and outside checks."""

from functools import partial

from road_casualties.export import charts
from road_casualties.export.content import (
    Column,
    Figure,
    PercentColumn,
    Section,
    Table,
    TextColumn,
    fetch_rows,
)
from road_casualties.export.formatting import Row, format_number, format_percent
from road_casualties.export.linkage_sections.groups import LIMIT_COLUMNS, get_label_sql
from road_casualties.export.linkage_sections.reference import describe_outside_checks
from road_casualties.export.results import Results


def create_quality_section(results: Results, is_learned: bool) -> Section:
    false_links = _create_false_link_table(results)
    total = next((row for row in false_links.rows if row["dimension"] == "outcome"), None)
    section = Section("links", "Quality of the links")
    section.blocks = [
        "Each accepted link is given a confidence band, from the strength of its evidence. DfT "
        "does not publish the edges of its bands, so we chose these.",
        _create_band_figure(results),
        *([] if is_learned else [_create_score_figure(results)]),
    ]
    if total and total["false_link_rate"] is not None:
        data = "simulated " * results.is_linkage_simulated
        point = (
            f"An estimated {format_percent(total['false_link_rate'], 1)} of {data}links are to "
            f"the wrong person: {format_number(total['estimated_false_links'])} of "
            f"{format_number(total['accepted_links'])}, counting non-traffic admissions too "
            f"(95% confidence interval {_format_limits(total)})."
        )
        section.points.append(point)
    else:
        point = "The estimate of false links is suppressed: it, or a related count, is small."
    missed_table = _create_missed_link_table(results)
    missed_links = _describe_missed_links(results, missed_table)
    section.points += missed_links
    section.blocks += [point, *missed_links]
    if all(row["is_suppressed"] for row in false_links.rows):
        section.folded = [false_links] if false_links.rows else []
    else:
        section.blocks.append(false_links)
        if fetch_rows(results.read_view("publication_linkage_bands", is_suppressed=True)):
            section.blocks.append(
                "False links are not given for bands where they would reveal a suppressed figure."
            )
    section.blocks += describe_outside_checks(results)
    if missed_table.rows:
        section.folded.append(missed_table)
    return section


def _format_limits(row: Row) -> str:
    return f"{format_number(row['lower'])} to {format_number(row['upper'])}"


def _create_missed_link_table(results: Results) -> Table:
    return results.create_table(
        "linkage_missed_links",
        "Estimated missed links, for traffic and non-traffic admissions together",
        results.read_view("publication_missed_links").select(
            "'All' as category, * exclude (dimension, category)"
        ),
        [
            TextColumn("category", "Category"),
            Column("estimated_true_pairs", "Estimated true pairs"),
            Column("estimated_missed_links", "Estimated missed"),
            *LIMIT_COLUMNS,
            PercentColumn("missed_link_rate", "Missed link rate"),
        ],
        ["disclosure"],
        from_hes=True,
    )


def _describe_missed_links(results: Results, table: Table) -> list[str]:
    data = "simulated " * results.is_linkage_simulated
    return [
        f"An estimated {format_percent(row['missed_link_rate'])} of {data}admissions that have a "
        f"police record were not linked to it: "
        f"{format_number(row['estimated_missed_links'])} of "
        f"{format_number(row['estimated_true_pairs'])}, counting non-traffic admissions too "
        f"(95% confidence interval {_format_limits(row)})."
        for row in table.rows
        if not row["is_suppressed"]
    ]


def _create_band_figure(results: Results) -> Figure | Table:
    table = results.create_table(
        "linkage_bands",
        "Traffic admissions by confidence band",
        results.read_view(
            "publication_linkage_bands", "is_linked desc, category_order desc"
        ).select(f"{get_label_sql('category')} as category, * exclude (category, category_order)"),
        [
            TextColumn("category", "Band"),
            TextColumn("is_linked", "Counted as linked"),
            Column("admissions", "Admissions"),
            PercentColumn("share_of_links", "Share of accepted links", 0),
            PercentColumn("dft_share_of_links", "DfT's share, England", 0, can_be_suppressed=False),
        ],
        ["disclosure"],
        from_hes=True,
    )
    shown = [row for row in table.rows if row["is_linked"] and row["admissions"]]
    if not shown:
        return table
    marks = [
        {
            "label": row["category"],
            "series": "Counted as linked" if row["is_linked"] else "Not counted",
            "value": row["admissions"] or 0,
            "text": table.columns[2].format_value(row),
        }
        for row in table.rows
    ]
    top = shown[0]
    message = f"The {top['category'].lower()} band holds {format_number(top['admissions'])} links"
    if None not in (top["share_of_links"], top["dft_share_of_links"]):
        message += (
            f": {format_percent(top['share_of_links'])} of those accepted, against DfT's "
            f"{format_percent(top['dft_share_of_links'])}"
        )
    draw = partial(charts.draw_bars, marks, "Admissions", False)
    return Figure(message, f"Bar chart. {charts.format_alt_text(marks)}.", draw, table)


def _create_score_figure(results: Results) -> Figure | str:
    table = results.create_table(
        "linkage_scores",
        "Traffic admissions with a possible match, by the score of the best one",
        results.read_view("publication_linkage_scores", "score_up_to").select("""
            coalesce(
                format('Over {:g} to {:g}', score_above + 0, score_up_to + 0), 'Ranges withheld'
            ) as category,
            *
        """),
        [TextColumn("category", "Score"), Column("admissions", "Admissions")],
        ["disclosure"],
        from_hes=True,
    )
    marks = [
        {"start": row["score_above"], "end": row["score_up_to"], "value": row["admissions"]}
        for row in table.rows
        if row["score_up_to"] is not None
    ]
    if not any(mark["value"] for mark in marks):
        return "The distribution of scores is withheld, because it could reveal a small count."
    peak = max(marks, key=lambda mark: mark["value"] or 0)
    message = f"The commonest best score is between {peak['start']:g} and {peak['end']:g}"
    keys = ["A higher score is stronger evidence of a match."]
    if len(marks) < len(table.rows):
        keys.append("Some ranges are withheld altogether.")
    return Figure(
        message,
        f"Histogram from {marks[0]['start']:g} to {marks[-1]['end']:g}. {message}.",
        partial(charts.draw_histogram, marks, "Best score"),
        table,
        " ".join(keys),
    )


def _create_false_link_table(results: Results) -> Table:
    return results.create_table(
        "linkage_false_links",
        "Estimated false links, for traffic and non-traffic admissions together",
        results.read_view(
            "publication_false_links", "dimension desc, is_linked desc, category_order desc"
        ).select(f"""
            dimension,
            if(dimension = 'outcome', 'All counted as linked', {get_label_sql("category")})
                as category,
            is_linked, accepted_links, estimated_false_links, lower, upper, false_link_rate,
            is_suppressed
        """),
        [
            TextColumn("category", "Band"),
            Column("accepted_links", "Links"),
            Column("estimated_false_links", "Estimated false"),
            *LIMIT_COLUMNS,
            PercentColumn("false_link_rate", "False link rate", 2),
        ],
        ["false_links", "disclosure"],
        from_hes=True,
    )
