"""The driving-for-work report: its sections, in order. It holds no hospital figure."""

from collections.abc import Sequence
from dataclasses import replace

from road_casualties.export.areas import AREA_TYPE_LABELS
from road_casualties.export.casualties import PooledCasualties
from road_casualties.export.cautions import list_cautions
from road_casualties.export.content import Section, Table
from road_casualties.export.formatting import Row, format_estimate, format_interval
from road_casualties.export.geography import Geography
from road_casualties.export.records import list_record_files
from road_casualties.export.release import KeyFigure, Release
from road_casualties.export.results import Results
from road_casualties.export.sections import breakdowns, headlines, reference, sources
from road_casualties.export.sections.bridge import create_bridge_section, describe_method_dependence
from road_casualties.export.sections.casualty_roles import (
    create_role_section,
    create_vehicle_section,
)
from road_casualties.export.sections.costs import create_cost_section
from road_casualties.export.sections.dft_comparison import create_dft_section
from road_casualties.export.sections.estimates import select_subject_rows
from road_casualties.export.sections.model_quality import create_quality_section
from road_casualties.export.sections.part_year import create_part_year_section
from road_casualties.export.sections.rates import create_rate_section
from road_casualties.export.sections.revisions import create_revision_section
from road_casualties.export.sections.roads import create_place_section
from road_casualties.export.sections.trends import create_trend_section
from road_casualties.export.work_notes import WORK_NOTES

DEFAULT_TITLE = "Road casualties involving driving for work"
SIMULATED = "Every result here comes from invented records. Do not quote any."


def create_work_release(results: Results, record_formats: Sequence[str] = ()) -> Release:
    headline_table = headlines.create_headline_table(results)
    key_rows = select_subject_rows(results, headline_table.rows)
    # Shares and breakdowns of few casualties are not main points.
    is_sparse = key_rows[-1]["has_few_records"]
    sections = _create_sections(results, headline_table, is_sparse)
    # A part year's point goes last, so that the others are not read as being about that year.
    leading = sections[:1] if is_sparse else sorted(sections, key=lambda s: s.anchor == "part-year")
    workbook_tables = reference.create_workbook_tables(results)
    if not results.area:
        workbook_tables.append(breakdowns.create_home_authority_table(results))
    return Release(
        report_file="report.html",
        workbook_file="tables.xlsx",
        title=results.report_settings["report_title"] or DEFAULT_TITLE,
        subtitle=f"{_format_heading(results)}, {results.period}",
        sections=sections,
        key_figure_heading=(
            f"Estimated casualties in work-related collisions, {results.headline_period}"
        ),
        key_figures=[_create_key_figure(row) for row in key_rows],
        points=[point for section in leading for point in section.points],
        cautions=[
            *list_cautions(results),
            *([] if is_sparse else [describe_method_dependence(results)]),
        ],
        note_texts=WORK_NOTES,
        simulated=SIMULATED if results.is_simulated else None,
        provisional=results.provisional,
        details=results.report_details,
        workbook_note=(
            "The last tables are in this workbook only. The CSV files beside it hold more years "
            f"and breakdowns for {results.scope}."
        ),
        workbook_tables=workbook_tables,
        csv_only_tables=reference.create_csv_tables(results),
        data_files=list_record_files(results, record_formats),
    )


def _create_sections(results: Results, headline_table: Table, is_sparse: bool) -> list[Section]:
    changes = headlines.create_change_table(results)
    casualties, geography = PooledCasualties(results), Geography(results)
    detailed = (
        []
        if is_sparse
        else [
            breakdowns.create_time_section(casualties),
            create_place_section(casualties, geography),
            breakdowns.create_home_section(casualties),
        ]
    )
    sections = [
        headlines.create_headline_section(results, headline_table, changes),
        create_part_year_section(results),
        create_trend_section(results, changes),
        create_role_section(results, [] if is_sparse else breakdowns.create_age_figure(casualties)),
        create_vehicle_section(results),
        *detailed,
        create_rate_section(results, geography),
        create_cost_section(results),
        create_revision_section(results),
        create_bridge_section(results),
        create_quality_section(results),
        create_dft_section(results),
        replace(sources.create_source_section(results), is_annex=True),
    ]
    return [section for section in sections if section]


def _create_key_figure(row: Row) -> KeyFigure:
    return KeyFigure(
        format_estimate(row),
        row["severity_label"],
        "95% confidence interval " + format_interval(row).replace(" ", "\N{NO-BREAK SPACE}"),
        row["reliability"].replace("Low:", "Low reliability:") if row["is_low_reliability"] else "",
    )


def _format_heading(results: Results) -> str:
    area = results.area
    if area and not area.is_partial:
        return f"{area.name} {AREA_TYPE_LABELS[area.kind]} area"
    label = results.subject_label.removeprefix("the ")
    return label[0].upper() + label[1:]
