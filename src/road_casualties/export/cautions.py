"""What a reader must know before quoting the main points."""

from collections.abc import Iterator

from road_casualties.export.content import fetch_rows
from road_casualties.export.formatting import format_count, format_years, join_with_and
from road_casualties.export.results import Results
from road_casualties.export.sections import sources

DFT_YEARS = "2016 to 2025"


def list_cautions(results: Results) -> list[str]:
    return [
        "A work-related collision is one in which a driver or rider was working. It does not mean "
        "that they were at fault.",
        *_describe_input(results),
        *_describe_recording_bias(results),
        *_describe_model(results),
        *_describe_settings(results),
    ]


def list_method_notes(results: Results) -> Iterator[str]:
    """Departures from DfT's method that the technical annex explains."""
    training = results.training
    if count := training["records_without_crash_check"]:
        yield (
            "DfT trains its model only on older records that come from the CRASH reporting system. "
            f"The files do not identify the system for {count:,} of the "
            f"{training['training_records']:,} training records, so that condition was skipped "
            "for them."
        )
    if int(results.run_record["work_vehicles_with_inferred_specification"]):
        yield (
            "Some files lack DfT's original journey purpose codes, so the recording system of each "
            "record and the use of “Other” were inferred. DfT's own files give more exact figures."
        )


def _describe_input(results: Results) -> Iterator[str]:
    if results.has_coverage_change("total", results.total_area):
        yield "The input covers different parts of Great Britain in different years."
    elif not results.is_national:
        yield (
            "These figures do not cover all of Great Britain. The total is for "
            f"{results.total_label}."
        )
    unknown_areas = fetch_rows(results.read_view("work_unknown_areas"))
    if results.subject.kind == "local_authority":
        unknown_areas = [row for row in unknown_areas if row["area"] == results.name]
    if collisions := sum(row["collisions"] for row in unknown_areas):
        unplaced = sum(row["collisions"] for row in unknown_areas if not row["area_code"])
        yield (
            f"{format_count(collisions, 'collision has', 'collisions have')} a missing or unknown "
            "local authority code, and were placed from their other fields"
            + (f", except {unplaced:,} that could not be." if unplaced else ".")
        )


def _describe_recording_bias(results: Results) -> Iterator[str]:
    rows = results.casualty_totals
    if years := sorted({row["collision_year"] for row in rows if row["has_recording_bias"]}):
        yield (
            f"In {format_years(years)}, the estimates for {results.subject_label} depend heavily "
            "on how police there record journey purpose. A difference from other areas may "
            "reflect that, not travel. The confidence intervals are extended to cover the "
            "estimate that average recording would give."
        )


def _describe_model(results: Results) -> Iterator[str]:
    training = results.training
    if training["model_source"] == "national":
        yield (
            "Unknown journeys were estimated with the national model that ships with "
            f"road-casualties, fitted on records from {results.fitted_years}. DfT fits its own on "
            f"{DFT_YEARS}, so figures will differ a little from DfT's."
        )
    elif training["is_fitted_on_few_forces"]:
        yield (
            "The model was fitted on few police forces, so it is not the national model and "
            "figures will differ from DfT's."
        )
    elif results.fitted_years != DFT_YEARS:
        yield (
            f"DfT fits its model of journey purpose on {DFT_YEARS}. This one was fitted on "
            f"{results.fitted_years}, so figures will differ from DfT's."
        )
    if results.run_record["work_model"] != "logistic":
        yield "Unknown journeys were estimated with our own model, not DfT's."


def _describe_settings(results: Results) -> Iterator[str]:
    if changed := sources.list_changed_settings(results):
        yield f"These settings differ from the defaults: {join_with_and(changed)}."
    if edited := sources.list_edited_seeds(results):
        yield f"These weights or codes differ from the defaults: {join_with_and(edited)}."
