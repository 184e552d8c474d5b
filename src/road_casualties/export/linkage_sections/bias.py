"""How linked and unlinked admissions differ, and how results depend on the threshold."""

from road_casualties.export.content import Column, PercentColumn, Section, Table, TextColumn
from road_casualties.export.formatting import Row, format_percent, join_with_and
from road_casualties.export.linkage_sections import groups
from road_casualties.export.results import Results

IMBALANCE_THRESHOLD = 0.1
BALANCE_DIMENSIONS = {
    "road_user": "road user",
    "counterpart": "what they collided with",
    "age": "age",
    "sex": "sex",
    "imd_decile": "deprivation",
    "length_of_stay": "length of stay",
    "injury_count": "number of injuries",
}
MEASURES = {
    "linked": "Admissions that were linked",
    "slight": "Links recorded as slight",
    "mais3_plus": "Links with MAIS3+",
}


def create_bias_section(results: Results, status: Row) -> Section:
    section = Section("bias", "Who is left out, and how much the threshold matters")
    balance, sensitivity = _create_balance_table(results), _create_sensitivity_table(results)
    section.blocks = [
        *_describe_balance(balance.rows),
        "Only the weighted estimate of admissions that involved driving for work uses inverse "
        "probability weights. Unrecorded admissions and admission rates are corrected for linkage "
        "error instead, and every other figure is an unweighted count.",
    ]
    if any(row["share"] is not None for row in sensitivity.rows):
        section.blocks += [
            "The next table repeats the main results with the threshold one confidence band "
            + (
                "stricter. The learned method counts every link that it accepts, so there is no "
                "looser band."
                if status["linkage_method"] == "learned"
                else "stricter and one looser. Stricter bands favour the seriously injured."
            ),
            sensitivity,
        ]
    section.folded = [balance] if balance.rows else []
    return section


def _create_balance_table(results: Results) -> Table:
    """Shares and standardised differences from the rounded counts, so it discloses nothing more."""
    rates = results.read_view("publication_linkage_rates", dimension="all")
    [(admissions, linked)] = rates.select("coalesce(admissions, 0), coalesce(linked, 0)").fetchall()
    rows = groups.read_groups(
        results, "publication_linkage_rates", dimension=list(BALANCE_DIMENSIONS)
    ).select(f"""
        dimension,
        breakdown,
        category,
        round(linked / nullif({linked}, 0), 4) as linked_share,
        round((admissions - linked) / nullif({admissions - linked}, 0), 4) as unlinked_share,
        round((linked_share - unlinked_share) / sqrt(nullif(
            -- Rounding can take a share just past 1.
            abs(linked_share * (1 - linked_share)) + abs(unlinked_share * (1 - unlinked_share)), 0
        ) / 2), 2) + 0 as standardised_difference,
        is_suppressed
    """)
    return groups.create_hospital_table(
        results,
        "linkage_balance",
        "How linked and unlinked traffic admissions differ",
        rows,
        [
            *groups.GROUP_COLUMNS,
            PercentColumn("linked_share", "Share of linked"),
            PercentColumn("unlinked_share", "Share of unlinked"),
            Column("standardised_difference", "Standardised difference", 2),
        ],
    )


def _describe_balance(rows: list[Row]) -> list[str]:
    shown = groups.select_named_rows(rows, "standardised_difference")
    if not shown:
        return ["There are too few records to compare linked with unlinked admissions."]
    uneven = [row for row in shown if abs(row["standardised_difference"]) > IMBALANCE_THRESHOLD]
    if not uneven:
        return [
            "In the groups that can be shown, linked and unlinked admissions are alike: no "
            f"standardised difference is beyond {IMBALANCE_THRESHOLD}."
        ]
    top = max(uneven, key=lambda row: abs(row["standardised_difference"]))
    names = dict.fromkeys(BALANCE_DIMENSIONS[row["dimension"]] for row in uneven)
    return [
        f"Linked admissions are not typical of all admissions. They differ from the unlinked, by a "
        f"standardised difference beyond {IMBALANCE_THRESHOLD}, in {join_with_and(names)}. The "
        f"largest difference is for the group “{top['breakdown']}: {top['category'].lower()}”, "
        f"which is {format_percent(top['linked_share'])} of the linked and "
        f"{format_percent(top['unlinked_share'])} of the unlinked."
    ]


def _create_sensitivity_table(results: Results) -> Table:
    position = f"list_position({list(MEASURES)}, measure)"
    rows = results.read_view("publication_linkage_sensitivity", f"{position}, threshold desc")
    return groups.create_hospital_table(
        results,
        "linkage_sensitivity",
        "Main results at a stricter and a looser threshold",
        rows.select(f"""
            {list(MEASURES.values())}[{position}] as result,
            {groups.get_label_sql("threshold")} || ' (' || lowest_band || ')' as threshold_label,
            *
        """),
        [
            TextColumn("result", "Result"),
            TextColumn("threshold_label", "Threshold (lowest band)"),
            Column("admissions", "Admissions"),
            PercentColumn("share", "Share"),
        ],
        ["mais"],
    )
