"""Our driving-for-work figures beside those that DfT has published."""

from road_casualties.export.content import Column, Section, Table, TextColumn
from road_casualties.export.results import Results

VIEW = "report.report_dft_comparison"
CSV_COLUMNS = """
    source, collision_year, figure, label, dft_value, our_value, difference, outcome, reason,
    decimal_places
"""


def _create_comparison_table(results: Results) -> Table:
    rows = results.read_view(VIEW, "source, collision_year, figure", outcome=["match", "miss"])
    return results.create_table(
        "work_beside_dft",
        "Our driving-for-work figures beside DfT's, Great Britain",
        rows.select(CSV_COLUMNS),
        [
            TextColumn("label", "Figure"),
            TextColumn("source", "DfT source"),
            Column("dft_value", "DfT"),
            Column("our_value", "Ours"),
            Column("difference", "Difference"),
        ],
    )


def _create_performance_table(results: Results) -> Table:
    rows = results.read_view(VIEW, "measure_order").filter(
        "measure_order is not null and held_out is not null"
    )
    return results.create_table(
        "work_model_performance",
        "How well the model tells work journeys from others",
        rows.select("figure as measure, label, validation_value as our_value, dft_value, held_out"),
        [
            TextColumn("label", "Measure"),
            Column("our_value", "This build", decimal_places=3),
            Column("dft_value", "DfT, Great Britain, 2016 to 2025", decimal_places=3),
        ],
    )


def create_dft_section(results: Results) -> Section:
    compared = _create_comparison_table(results)
    section = Section("dft", "Our figures beside DfT's", is_annex=True)
    if compared.rows:
        match_count = sum(row["outcome"] == "match" for row in compared.rows)
        section.folded.append(compared)
        section.blocks.append(
            f"This input covers the same records as {len(compared.rows)} of the figures that DfT "
            f"has published for driving for work. Ours match "
            f"{'all' if match_count == len(compared.rows) else match_count} of them, as rounded."
        )
    else:
        section.blocks.append(
            "This input does not cover the same records as any figure that DfT has published for "
            "driving for work, so none can be checked against it."
        )
    performance = _create_performance_table(results)
    if performance.rows:
        section.blocks += [
            "The model's performance is shown beside DfT's for context. The two can be expected "
            "to agree only if they were fitted on the same records.",
            performance,
        ]
    return section
