"""How the estimate is built from police records, and how much rests on its main assumption."""

from functools import partial

from duckdb import DuckDBPyRelation

from road_casualties.export import charts
from road_casualties.export.content import EstimateColumn, Figure, Section, Table, TextColumn
from road_casualties.export.formatting import Row, format_estimate
from road_casualties.export.results import CASUALTIES, Results
from road_casualties.relations import fetch_rows

STEPS = {
    "recorded": "Recorded as work by police",
    "business_rules_step": "Added by business rules",
    "old_method": "Old method",
    "model_step": "Added by the model",
    "other_adjustment_step": "Adjustment for “Other”",
    "estimate": "Final estimate",
}
ASSUMPTIONS = {
    "minimum": "No unknown journey was work",
    "odds_halved": "Half the modelled odds",
    "estimate": "As modelled",
    "odds_doubled": "Twice the modelled odds",
    "maximum": "Every unknown journey was work",
    "force_neutral": "Average police recording",
}


def _read_steps(results: Results) -> DuckDBPyRelation:
    return results.read_view(
        "report.report_method_steps",
        "severity_order",
        measure=CASUALTIES,
        severity=results.headline_severities,
        collision_year=results.year,
        **results.get_area_filters(),
    )


def _create_table(results: Results, name: str, title: str, headings: dict[str, str]) -> Table:
    keys = ["area_type", "area", "area_code", "collision_year", "measure", "severity"]
    return results.create_table(
        name,
        f"{title}, {results.subject_label}, {results.headline_period}",
        _read_steps(results).select(*keys, "severity_label", *headings, "lower", "upper"),
        [
            TextColumn("severity_label", "Severity"),
            *(EstimateColumn(*pair) for pair in headings.items()),
        ],
        ["work", "estimates", "severity"],
    )


def _to_waterfall_marks(row: Row) -> list[Row]:
    marks, level = [], 0
    for name, label in STEPS.items():
        is_step = name.endswith("_step")
        start = level if is_step else 0
        level = start + row[name]
        amount = format_estimate(row | {name: abs(row[name])}, name)
        sign = "" if not is_step or amount == "0" else "+" if row[name] > 0 else "\N{MINUS SIGN}"
        series = "Change" if is_step else "Total"
        marks.append(
            {
                "label": label,
                "series": series,
                "start": start,
                "value": level,
                "text": sign + amount,
            }
        )
    return marks


def describe_method_dependence(results: Results) -> str:
    """Return a caution on how far the count of all casualties depends on unknown journeys."""
    row = fetch_rows(_read_steps(results))[-1]
    return (
        "Police do not record the purpose of every journey, so a model estimates the rest. DfT's "
        f"old method, which leaves them out, gives {format_estimate(row, 'old_method')} for all "
        f"casualties, against {format_estimate(row)}: that is a change of method, not a change on "
        "the roads. If unknown journeys had half or twice the modelled odds of being work, the "
        f"estimate would be {format_estimate(row, 'odds_halved')} or "
        f"{format_estimate(row, 'odds_doubled')}."
    )


def create_bridge_section(results: Results) -> Section:
    title = "Casualties in work-related collisions"
    steps = _create_table(
        results, "work_bridge_headlines", f"{title} at each step of the method", STEPS
    )
    assumed = _create_table(
        results, "work_sensitivity_headlines", f"{title} under other assumptions", ASSUMPTIONS
    )
    row = steps.rows[-1]
    marks = _to_waterfall_marks(row)
    message = (
        f"Estimating unknown journeys takes the number of casualties from "
        f"{format_estimate(row, 'old_method')} to {format_estimate(row)}"
    )
    return Section(
        "bridge",
        "From police records to the estimate",
        [
            "DfT's old method counts journeys recorded as work, and adds business rules: "
            "heavy goods vehicles, buses, trams and agricultural vehicles are always working, as "
            "are taxis and vans recorded as commuting. The new method adds a modelled share of the "
            "journeys with no recorded purpose. For records made before the 2024 specification, it "
            "then lowers that share in forces that recorded private journeys as unknown instead of "
            "as “Other”.",
            Figure(
                message,
                f"Waterfall chart. {charts.format_alt_text(marks)}.",
                partial(charts.draw_bars, marks, "Casualties of all severities", False),
                steps,
            ),
            "The model assumes that unknown journeys are like similar known ones, which cannot be "
            "tested. The table shows how much rests on that. No unknown journey and every unknown "
            "journey give the lowest and highest figures that the records allow. The last column "
            "gives every police force the national average effect in the model.",
            assumed,
        ],
        is_annex=True,
    )
