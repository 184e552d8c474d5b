"""Checks of the links from outside: a reference linkage and a clerical review."""

from road_casualties.export.content import Column, PercentColumn, Table, TextColumn
from road_casualties.export.formatting import format_number, format_percent
from road_casualties.export.linkage_sections import groups
from road_casualties.export.results import Results

COMPARISON_LABELS = [
    "Both linked, to the same casualty",
    "Both linked, to different casualties",
    "Only we linked",
    "Only the reference linked",
    "Neither linked",
]
REVIEW_PREDICATES = {
    "precision": "of links are correct",
    "recall": "of the true pairs among best candidates were linked",
}


def describe_outside_checks(results: Results) -> list[str | Table]:
    comparison, review = _create_comparison_table(results), _create_review_table(results)
    blocks: list[str | Table] = []
    if comparison.rows:
        text = (
            "The links were compared with a reference linkage, for the admissions that it "
            "examined. The comparison counts accepted links of every confidence band."
        )
        blocks += [text, comparison]
    blocks += [
        f"A clerical review of {format_number(row['reviewed_pairs'])} pairs estimates that "
        f"{format_percent(row['estimate'])} {REVIEW_PREDICATES[row['measure']]} (95% confidence "
        f"interval {format_percent(row['lower'])} to {format_percent(row['upper'])})."
        for row in review.rows
        if not row["is_suppressed"]
    ]
    if review.rows:
        blocks.append(review)
    return blocks or ["The links have not been compared with a reference linkage or a review."]


def _create_comparison_table(results: Results) -> Table:
    rows = results.read_view("publication_reference_comparison", "is_accepted desc, category_order")
    return groups.create_hospital_table(
        results,
        "linkage_reference_comparison",
        "Our links against the reference linkage",
        rows.select(f"""
            coalesce(
                {COMPARISON_LABELS}[category_order],
                if(is_accepted, 'We linked', 'We did not link') || ': breakdown withheld'
            ) as outcome,
            * exclude (category_order)
        """),
        [TextColumn("outcome", "Outcome"), Column("admissions", "Admissions")],
    )


def _create_review_table(results: Results) -> Table:
    return groups.create_hospital_table(
        results,
        "linkage_clerical_review",
        "Precision and recall in the clerical review",
        results.read_view("publication_clerical_review", "measure"),
        [
            TextColumn("measure", "Measure"),
            Column("reviewed_pairs", "Pairs reviewed"),
            PercentColumn("estimate", "Estimate", 0),
            PercentColumn("lower", "Lower 95% limit", 0),
            PercentColumn("upper", "Upper 95% limit", 0),
        ],
    )
