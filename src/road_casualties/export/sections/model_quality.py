"""How forces record journey purpose, and how well the model predicts it."""

from functools import partial
from statistics import median

from road_casualties.export import charts
from road_casualties.export.cautions import list_method_notes
from road_casualties.export.content import (
    Column,
    Figure,
    PercentColumn,
    Section,
    TextColumn,
    fetch_rows,
)
from road_casualties.export.formatting import format_count, format_number, format_percent
from road_casualties.export.results import Results

RECORDING = {
    True: "Active user of “Other”",
    False: "Not an active user",
    None: "2024 specification, with no “Other”",
}
LAST_YEAR_OF_OTHER = 2023


def _create_recording_figure(results: Results, years: set[int]) -> Figure | None:
    # The chart is about "Other", so it shows the last year before that category was dropped.
    year = max({year for year in years if year <= LAST_YEAR_OF_OTHER} or years)
    order = "work_share_of_known desc nulls last, police_force_name"
    table = results.create_table(
        "work_recording_by_force",
        f"Work journeys as a share of journeys with a known purpose, by police force, {year}",
        results.read_view("work_force_years", order, collision_year=year).select(
            "collision_year, police_force_name, vehicles, work_vehicles, non_work_vehicles, "
            "unknown_vehicles, work_share_of_known, is_active_user"
        ),
        [
            TextColumn("police_force_name", "Police force"),
            Column("work_vehicles", "Work"),
            Column("non_work_vehicles", "Not work"),
            Column("unknown_vehicles", "Unknown"),
            PercentColumn("work_share_of_known", "Work share of known"),
            TextColumn("is_active_user", "Active user of “Other”"),
        ],
    )
    marks = [
        {
            "label": row["police_force_name"],
            "series": RECORDING[row["is_active_user"]],
            "colour": list(RECORDING).index(row["is_active_user"]),
            "value": row["work_share_of_known"],
            "is_marked": row["police_force_name"] == results.subject.official_name,
        }
        for row in table.rows
        if row["work_share_of_known"] is not None
    ]
    if not marks:
        return None
    highest, lowest = marks[0], marks[-1]
    spread = (
        f"between {format_percent(lowest['value'])} and {format_percent(highest['value'])}"
        if len(marks) > 1
        else format_percent(highest["value"])
    )
    return Figure(
        f"Police recorded {spread} of known journeys as work"
        + (", depending on the force" if len(marks) > 1 else ""),
        f"Bar chart of {format_count(len(marks), 'force', 'forces')}. "
        f"{highest['label']} is highest, at {format_percent(highest['value'])}; the median is "
        f"{format_percent(median(m['value'] for m in marks))}.",
        partial(charts.draw_ranked_bars, marks, "Work share of known journeys"),
        table,
        "This follows Figure 1 of DfT's method note.",
    )


def _create_calibration_figure(results: Results) -> Figure | None:
    table = results.create_table(
        "work_calibration_by_decile",
        "Predicted and recorded share of work journeys, in tenths of predicted probability",
        results.read_view(
            "work_calibration", "category_order", dimension="decile", held_out=["folds", "none"]
        ).select("category, records, predicted_share, observed_share, held_out"),
        [
            TextColumn("category", "Tenth"),
            Column("records", "Vehicles"),
            PercentColumn("predicted_share", "Predicted"),
            PercentColumn("observed_share", "Recorded"),
        ],
    )
    if not table.rows:
        return None
    marks = [
        {"predicted": r["predicted_share"], "observed": r["observed_share"]} for r in table.rows
    ]
    difference = max(abs(mark["predicted"] - mark["observed"]) for mark in marks)
    message = (
        f"Predicted and recorded shares of work journeys differ by at most "
        f"{format_number(difference * 100, 1)} percentage points"
    )
    basis = (
        "Each vehicle was predicted by a model fitted without it."
        if table.rows[0]["held_out"] == "folds"
        else "Predictions are from a model fitted elsewhere, perhaps on these vehicles."
    )
    return Figure(
        message,
        f"Scatter chart of {len(marks)} groups of vehicles. {message}.",
        partial(charts.draw_calibration, marks),
        table,
        f"On the dashed line, predictions are exactly right. {basis}",
    )


def create_quality_section(results: Results) -> Section:
    by_year = fetch_rows(results.read_view("work_purpose_by_year"))
    unknown_share = sum(row["unknown_vehicles"] for row in by_year) / sum(
        row["vehicles"] for row in by_year
    )
    training = results.training
    fitted = (
        f"The model was fitted{' elsewhere' if training['model_source'] != 'input' else ''} on "
        f"{format_number(training['training_records'])} vehicles with a known purpose, from "
        f"{format_count(training['police_forces'], 'police force', 'police forces')} in "
        f"{results.fitted_years}. A force with no such records takes the reference force's "
        "effect, and has wider confidence intervals."
    )
    blocks = [
        f"Across {results.total_label} and all years shown, journey purpose is unknown for "
        f"{format_percent(unknown_share)} of vehicles in collisions. "
        "Forces record it differently. Before the 2024 specification, some often used "
        "the category “Other” for private journeys (active users), and the rest seldom did, which "
        "makes more of their known journeys look like work.",
        _create_recording_figure(results, {row["collision_year"] for row in by_year}),
        fitted,
        *list_method_notes(results),
        _create_calibration_figure(results),
    ]
    return Section(
        "quality", "Quality of the estimates", [block for block in blocks if block], is_annex=True
    )
