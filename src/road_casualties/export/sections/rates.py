"""Rates per resident and per vehicle mile, and comparisons with other areas."""

from collections.abc import Iterator
from functools import partial

from road_casualties.export import charts
from road_casualties.export.content import EstimateColumn, Figure, Section, Table, TextColumn
from road_casualties.export.formatting import (
    Row,
    format_estimate,
    format_interval,
    format_years,
    join_with_and,
)
from road_casualties.export.geography import Geography
from road_casualties.export.results import Results
from road_casualties.export.sections.estimates import (
    OUTCOME_LABEL,
    SEVERITY_PHRASES,
)
from road_casualties.export.sections.rate_map import (
    POOLED_RATE_COLUMNS,
    RATE_COLUMNS,
    create_rate_map,
)
from road_casualties.relations import fetch_rows

DENOMINATOR_LABELS = {
    "million_residents": "Per million residents",
    "billion_vehicle_miles": "Per billion vehicle miles",
    "billion_van_miles": "With a working van, per billion van miles",
    "billion_goods_vehicle_miles": "With a working goods vehicle, per billion goods vehicle miles",
}
MISSING_FILES = {
    "residents": "ONS's population-indicators.csv, for rates per resident and similar authorities",
    "vehicle_miles": "DfT's table TRA8904, for rates per vehicle mile",
    "van_miles": "DfT's table TRA8905, for rates per van and goods vehicle mile",
    "boundary": "ONS's topo.json, for a map of rates and neighbouring authorities",
}
NATIONAL_VERDICTS = {
    "higher": "That is higher than the {} in {}.",
    "lower": "That is lower than the {} in {}.",
    "no_clear_difference": "That is not clearly different from the {} in {}.",
    "depends_on_recording": (
        "Whether that differs from the {} in {} depends on how police record journeys."
    ),
    "not_comparable": "The rate was {} in {}, but forces differ in how they record severity.",
}


def create_rate_section(results: Results, geography: Geography) -> Section:
    section = Section("rates", "Rates and comparisons")
    table = _create_rate_table(results)
    if table.rows:
        section.blocks += [
            "Rates allow for the size of an area. They count casualties where the collision "
            "happened, so an area with motorways or many visitors has a high rate per resident.",
            table,
        ]
    section.blocks += _explain_missing_rates(results, table)
    pooled = fetch_rows(results.read_view("work_pooled_rates", **results.get_area_filters()))
    for subject in pooled:
        title = (
            f"People {SEVERITY_PHRASES[subject['severity']]} in work-related collisions per "
            f"million residents a year, {format_years(subject['collision_years'])}"
        )
        filters = results.get_area_filters()
        comparisons = fetch_rows(
            results.read_view("work_area_comparisons", "comparator", **filters)
        )
        section.points.append(_describe_rate(results, subject, comparisons))
        section.blocks += _create_comparison_figure(results, title, comparisons)
        neighbours = [
            r["comparator_code"] for r in comparisons if r["comparison"] == "neighbouring"
        ]
        if rate_map := create_rate_map(results, geography, title, neighbours):
            section.blocks.append(rate_map)
    return section


def _create_rate_table(results: Results) -> Table:
    filters = {"severity": results.ksi, "collision_year": results.year}
    totals = results.read_view("work_rates", area_type="total", **filters).select(
        "denominator, rate as total_rate, lower as total_lower, upper as total_upper"
    )
    position = f"list_position({list(DENOMINATOR_LABELS)}, denominator)"
    rows = results.read_view("work_rates", **filters, **results.get_area_filters())
    total_column = EstimateColumn(
        "total_rate", "Rate in Great Britain", 1, limits=("total_lower", "total_upper")
    )
    return results.create_table(
        "work_headline_rates",
        f"Rates of people {SEVERITY_PHRASES[results.ksi]} in work-related collisions, "
        f"{results.subject_label}, {results.headline_period}",
        rows.join(totals.set_alias("totals"), "denominator", "left")
        .select(f"*, {list(DENOMINATOR_LABELS.values())}[{position}] as denominator_label")
        .order(position),
        [
            TextColumn("denominator_label", "Measure"),
            *RATE_COLUMNS,
            *([total_column] if results.area and results.is_national else []),
        ],
        ["work", "intervals", "severity", "rates"],
    )


def _describe_rate(results: Results, subject: Row, comparisons: list[Row]) -> str:
    sentences = [
        f"For every million residents, {format_estimate(subject, 'rate')} people a year were "
        f"{SEVERITY_PHRASES[subject['severity']]} in work-related collisions in "
        f"{format_years(subject['collision_years'])} ({format_interval(subject)})."
    ]
    for row in comparisons:
        if row["comparison"] == "national":
            [total] = fetch_rows(results.read_view("work_pooled_rates", area_type="total"))
            verdict = NATIONAL_VERDICTS[row["outcome"]]
            sentences.append(verdict.format(format_estimate(total, "rate"), row["comparator"]))
    if results.area:
        sentences.append("The rate includes visitors and through traffic.")
    return " ".join(sentences)


def _create_comparison_figure(
    results: Results, title: str, comparisons: list[Row]
) -> list[str | Figure]:
    peers = [row for row in comparisons if row["comparison"] != "national"]
    if not peers:
        return []
    relation = results.connection.sql(
        f"""
        with comparisons as (
            select
                comparator_code as area_code,
                if(min(comparison) = 'national', 'total', area_type) as comparator_type,
                string_agg(comparison, ' and ' order by comparison) as comparison,
                any_value(outcome) as outcome
            from work_area_comparisons
            where area_type = $area_type and area = $area
            group by area_type, comparator_code
        )
        select
            rates.*,
            coalesce(upper(comparison[1]) || comparison[2:], 'This area') as comparison,
            outcome,
            {OUTCOME_LABEL}
        from work_pooled_rates as rates
        left join comparisons
            on rates.area_code = comparisons.area_code and area_type = comparator_type
        where outcome is not null or (area_type = $area_type and area = $area)
        order by comparisons.comparison[:3] nulls first, rate desc, area
        """,
        params=results.get_area_filters(),
    ).select("* replace (coalesce(outcome_label, 'Not applicable') as outcome_label)")
    table = results.create_table(
        "work_comparisons",
        title,
        relation,
        [
            TextColumn("area", "Area"),
            TextColumn("comparison", "Comparison"),
            *POOLED_RATE_COLUMNS,
            TextColumn("outcome_label", "This area's rate is"),
        ],
        ["work", "rates", "chance"],
    )
    marks = [
        {
            "label": row["area"],
            "series": row["comparison"].partition(" and ")[0],
            "value": row["rate"],
            "lower": row["lower"],
            "upper": row["upper"],
            "text": format_estimate(row, "rate") + "*" * row["has_recording_bias"],
        }
        for row in table.rows
    ]
    key = "Lines show 95% confidence intervals, which here allow for chance."
    if any(row["has_recording_bias"] for row in table.rows):
        key += " * Sensitive to how police record journey purpose."
    outcomes = {row["comparator"]: row["outcome"] for row in peers}
    counts = {name: list(outcomes.values()).count(name) for name in ("higher", "lower")}
    differences = [f"{name} than in {count}" for name, count in counts.items() if count]
    message = (
        f"The rate is {join_with_and(differences)} of the {len(outcomes)} authorities compared"
        if differences
        else "No clear difference from the authorities compared can be shown"
    )
    return [
        " ".join(_describe_comparisons(results, outcomes)),
        Figure(
            message,
            f"Dot chart of rates by area. {charts.format_alt_text(marks)}.",
            partial(charts.draw_comparison, marks, "Rate per million residents a year"),
            table,
            key,
        ),
    ]


def _describe_comparisons(results: Results, outcomes: dict[str, str]) -> Iterator[str]:
    yield (
        "Neighbouring authorities share a boundary. Similar authorities are the five closest in "
        "population, population density and age."
    )
    for outcome, sentence in {
        "higher": f"The rate in {results.subject_label} is higher than in",
        "lower": f"The rate in {results.subject_label} is lower than in",
        "depends_on_recording": "Police recording could explain any difference from",
        "not_comparable": "Severity is not adjusted, so no difference is tested with",
    }.items():
        if names := [name for name in outcomes if outcomes[name] == outcome]:
            yield f"{sentence} {join_with_and(names)}."
    if "no_clear_difference" in outcomes.values():
        others = "other " * (len(set(outcomes.values())) > 1)
        yield f"Any {others}difference could be due to chance."


def _explain_missing_rates(results: Results, table: Table) -> Iterator[str]:
    statistics = results.read_view("driving_for_work.area_statistics").select("statistic")
    supplied = {statistic for (statistic,) in statistics.distinct().fetchall()}
    denominators = {row["denominator"] for row in table.rows}
    if not results.area_code or results.year in results.part_years:
        yield (
            "There are no rates, because population and traffic are published for whole years and "
            "whole areas, such as a current authority or police force."
        )
    elif "residents" in supplied and "million_residents" not in denominators:
        yield f"The population file has no figure for this area in {results.year}."
    elif "vehicle_miles" in supplied and "billion_vehicle_miles" not in denominators:
        yield (
            f"There is no rate per mile, because the traffic tables have no figure for this area "
            f"in {results.year}. DfT publishes traffic for highway authorities, not for districts."
        )
    if missing := [text for statistic, text in MISSING_FILES.items() if statistic not in supplied]:
        yield (
            "To add to this section, put these in the input's areas directory and build again: "
            f"{'; '.join(missing)}. The command road-casualties download --areas fetches ONS's "
            "files."
        )
