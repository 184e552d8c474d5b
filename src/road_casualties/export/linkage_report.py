"""The linkage report: its sections, in order. Every hospital figure is from a publication model."""

from collections.abc import Iterator, Sequence

from road_casualties.export.content import Section, Table, fetch_rows
from road_casualties.export.formatting import (
    Row,
    format_estimate,
    format_interval,
    format_number,
    format_percent,
    join_with_and,
)
from road_casualties.export.linkage_sections import admission_rates, rates, severity, unrecorded
from road_casualties.export.linkage_sections.bias import create_bias_section
from road_casualties.export.linkage_sections.quality import create_quality_section
from road_casualties.export.notes import get_notes
from road_casualties.export.release import KeyFigure, Release
from road_casualties.export.results import Results
from road_casualties.export.sections import sources

NO_RESULTS_MESSAGES = {
    "no_admissions": "The linkage was not run: the input holds no emergency transport admission.",
    "no_shared_dates": (
        "The linkage was not run: no admission falls in a month that the police files cover."
    ),
    "no_postcode_column": (
        "The linkage was not run. DfT's method needs home postcodes, which the hospital extract "
        "does not have, and our learned method could not be fitted or was switched off."
    ),
}


def create_linkage_release(results: Results, user_tables: Sequence[Table] = ()) -> Release:
    [status] = fetch_rows(results.read_view("publication_linkage_status"))
    has_results = bool(rates.create_rate_table(results).rows)
    sections = (
        _create_sections(results, status) if has_results else [_explain_no_results(results, status)]
    )
    if user_tables:
        sections.append(Section("other", "Other tables", list(user_tables)))
    sections.append(sources.create_linkage_source_section(results))
    period = f", {rates.format_period(status)}" if has_results else ""
    return Release(
        report_file="linkage_report.html",
        workbook_file="linkage_tables.xlsx",
        title="Road casualties admitted to hospital",
        subtitle=f"Admissions linked to police records for {results.total_label}{period}",
        sections=sections,
        key_figure_heading=f"Emergency admissions for traffic injuries{period}",
        key_figures=list(_list_key_figures(results)),
        points=[point for section in sections for point in section.points],
        cautions=[*_list_result_cautions(results, status, has_results), *_list_changes(results)],
        note_texts=get_notes(results, status),
        simulated=_describe_simulation(results),
        provisional=results.provisional,
        details=results.report_details,
    )


def _create_sections(results: Results, status: Row) -> list[Section]:
    sections = [
        unrecorded.create_unrecorded_section(results, status),
        severity.create_severity_section(results),
        admission_rates.create_admission_rate_section(results, status),
        admission_rates.create_work_section(results),
        rates.create_rate_section(results, status),
        create_quality_section(results, status["linkage_method"] == "learned"),
        create_bias_section(results, status),
    ]
    return [section for section in sections if section]


def _explain_no_results(results: Results, status: Row) -> Section:
    default = "There are no linkage results: no covered admission has a traffic cause code."
    message = NO_RESULTS_MESSAGES.get(status["published_status"], default)
    flow = sources.create_flow_table(results, for_linkage=True)
    return Section("linkage", "How the records were linked", [flow], points=[message])


def _list_key_figures(results: Results) -> Iterator[KeyFigure]:
    def fetch_shown(model: str, **filters: object) -> list[Row]:
        return fetch_rows(results.read_view(model, None, is_suppressed=False, **filters))

    for row in fetch_shown("publication_linkage_rates", dimension="all"):
        if row["linkage_rate"] is not None:
            detail = f"{format_percent(row['linkage_rate'])} linked to a police record"
            yield KeyFigure(format_number(row["admissions"]), "Admissions", detail)
    for row in fetch_shown("publication_unrecorded_admissions", dimension="all", population="all"):
        detail = f"95% confidence interval {format_interval(row)}"
        yield KeyFigure(format_estimate(row), "Estimated to have no police record", detail)
    for row in fetch_shown("publication_clinical_severity", category_order=1):
        detail = "Approximate"
        if row["low"] is not None:
            detail += f": from {format_number(row['low'])} to {format_number(row['high'])}"
        yield KeyFigure(format_number(row["admissions"]), "Clinically serious (MAIS3+)", detail)


def _list_result_cautions(results: Results, status: Row, has_results: bool) -> Iterator[str]:
    if not has_results:
        return
    yield unrecorded.SCOPE_WARNING
    yield severity.MAIS_WARNING
    if status["admission_rate_null_reason"] or status["casualty_rate_null_reason"]:
        yield f"Some rates are not given. {unrecorded.PARTIAL_AREA_WARNING}"
    if status["has_alerts"]:
        yield (
            "Admissions or links changed sharply between years in at least one group. That can "
            "come from a change in recording, so check it before you quote a trend."
        )
    if results.area:
        yield "These figures are for the whole input, not one area."


def _list_changes(results: Results) -> Iterator[str]:
    if changed := sources.list_changed_settings(results, for_linkage=True):
        yield f"These settings differ from the defaults: {join_with_and(changed)}."
    if edited := sources.list_edited_seeds(results, for_linkage=True):
        yield f"These weights or codes differ from the defaults: {join_with_and(edited)}."


def _describe_simulation(results: Results) -> str | None:
    if results.is_simulated:
        return "Every result here comes from invented records. Do not quote any."
    if results.is_linkage_simulated:
        return "The hospital records are invented. Do not quote any figure in this report."
    return None
