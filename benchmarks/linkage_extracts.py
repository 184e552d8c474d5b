"""Both linkage methods on partial and clustered extracts, against the simulated truth.

python -m benchmarks.linkage_extracts OUTPUT_DIRECTORY [DATASET ...]
    [--plant STATS19_DIRECTORY POSTCODES LSOA_CENTRES --seed SEED] [--extracts NAME ...]

A dataset is an input directory with `truth/links.csv` and `truth/spells.csv`, from the simulator
with a `Scenario` or from tests/python/second_generator.py. `--plant` writes one for each error
profile. dbt builds each dataset once; each extract is then an edit to the staged tables.
"""

import argparse
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import pandas as pd
from duckdb import DuckDBPyConnection

from benchmarks.processes import time_dbt
from benchmarks.replay import LINKAGE_DIRECTORIES, Replay
from road_casualties.simulate import PROFILES, Scenario, StagedInputs, plant_staged

TARGETS = [
    "admission_links",
    "casualty_links",
    "linkage_balance",
    "linkage_false_links",
    "linkage_missed_links",
    "linkage_rates",
    "linkage_sensitivity",
    "work_admissions",
]
# West Yorkshire; and Yorkshire and the Humber.
FORCE, REGION = "13", "12, 13, 14, 16"
ENGLAND = "select police_force from seeds.police_forces where country = 'England'"

KEEP_SPELLS = """
    delete from staging.stg_hes_episodes
    where spell_id not in (select spell_id from true_spells where {});"""
KEEP_FORCE = f"delete from staging.stg_collisions where police_force != {FORCE};"
LSOAS_ONLY = """
    update staging.stg_hes_episodes as episodes set lsoa = postcodes.lsoa11
    from staging.stg_postcodes as postcodes where episodes.postcode = postcodes.postcode;
    update staging.stg_casualties as casualties set lsoa_of_casualty = postcodes.lsoa11
    from staging.stg_postcodes as postcodes where casualties.postcode = postcodes.postcode;
    update staging.stg_hes_episodes set postcode = null, has_postcode_column = false;
    update staging.stg_casualties set postcode = null;
    update staging.stg_casualty_homes set postcode = null;
    delete from staging.stg_postcodes;"""
# Each extract's edit, and the forces whose collisions it covers. All are of English hospitals.
EXTRACTS = {
    "clustered": ("", ENGLAND),
    "independent": (KEEP_SPELLS.format("cluster is null"), ENGLAND),
    "one_force": (KEEP_FORCE, FORCE),
    "region_by_residence": (KEEP_SPELLS.format(f"residence_police_force in ({REGION})"), REGION),
    "region_by_provider": (KEEP_SPELLS.format(f"hospital_police_force in ({REGION})"), REGION),
    "region_in_both": (
        KEEP_SPELLS.format(f"hospital_police_force in ({REGION})")
        + f"delete from staging.stg_collisions where police_force not in ({REGION})",
        REGION,
    ),
    "first_episodes": ("delete from staging.stg_hes_episodes where episode_order > 1", ENGLAND),
    "no_police_homes": (
        """delete from staging.stg_casualty_homes;
        update staging.stg_casualties set postcode = null, lsoa_of_casualty = null""",
        ENGLAND,
    ),
    "lsoas": (LSOAS_ONLY, ENGLAND),
    "lsoas_one_force": (LSOAS_ONLY + KEEP_FORCE, FORCE),
}

LOAD_TRUTH = """
    create or replace table true_links as
    from read_csv($links, types = {admission_id: 'varchar', collision_index: 'varchar'})"""
LOAD_SPELLS = """
    create or replace table true_spells as
    from read_csv($spells, types = {admission_id: 'varchar', spell_id: 'varchar'})"""
LABEL_LINKS = """
    create or replace table labelled as
    select admissions.*, spells.collision_police_force, matched.casualty_row as true_row,
        matched.casualty_severity as true_severity,
        coalesce(admissions.casualty_row = true_row, false) as is_correct,
        work.collision_work_probability as true_work_probability
    from linkage_quality.linkage_admission_groups as admissions
    left join true_spells as spells using (admission_id)
    left join true_links using (admission_id)
    left join linkage.linkage_casualties as matched
        using (collision_index, vehicle_reference, casualty_reference)
    left join work_casualties as work using (collision_index, vehicle_reference, casualty_reference)
"""
LINK_ERRORS = """
    with actual (measure, dimension, category, truth) as (
        select 'false_links', 'outcome', 'linked', count(*) filter (is_linked and not is_correct)
        from labelled
        union all
        select 'best_band_false_links', 'confidence_band', 'best',
            count(*) filter (band_order = 5 and not is_correct)
        from labelled
        union all
        select 'missed_links', 'all', 'all', count(true_row) filter (not (is_linked and is_correct))
        from labelled
        union all
        select 'slight_missed_links', 'police_severity', 'slight',
            count(*) filter (true_severity = 3 and not (is_linked and is_correct))
        from labelled
    ),
    estimates as (
        select true as is_false, dimension, category, estimated_false_links as estimate,
            lower, upper
        from linkage_false_links
        union all
        select false, dimension, category, estimated_missed_links, lower, upper
        from linkage_missed_links
    )
    select measure, truth, estimate, lower, upper
    from actual inner join estimates using (dimension, category)
    where is_false = contains(measure, 'false')
"""
HEADLINES = """
    select 'weighted_work_admissions' as measure, weighted_work_admissions as estimate,
        weighted_work_admissions_lower as lower, weighted_work_admissions_upper as upper
    from work_admissions where dimension = 'all'
    union all by name
    select 'linkage_rate' as measure, linkage_rate as estimate
    from linkage_rates where dimension = 'all'
    union all by name
    select 'serious_admission_rate' as measure, avg(is_linked::integer) as estimate
    from casualty_links
    where casualty_severity = 2 and outcome not like 'outside%' and outcome != 'method_not_run'
"""
# From the complete data: the admissions and casualties whose collision was in the covered area.
# An admission with no police record is as often work-related as the true pairs of its kind.
TRUE_HEADLINES = """
    with covered as (
        from labelled where traffic_status = 'traffic' and collision_police_force in ({forces})),
    cells as (
        select count(*) as admissions, avg(true_work_probability) as work_share
        from covered group by road_user, cyclist_counterpart)
    select
        (select avg(is_linked::integer) from covered) as linkage_rate,
        (select sum(admissions * coalesce(work_share, (
            select avg(true_work_probability) from covered))) from cells)
            as weighted_work_admissions,
        (select avg(is_linked::integer) from casualty_links
            where casualty_severity = 2 and police_force in ({forces})) as serious_admission_rate
"""
STAY_FIGURES = """
    unpivot (select category, columns('bed_days$')::double from work_admissions)
    on columns('bed_days$') into name measure value figure
    union all by name
    select concat_ws(' ', lowest_band, category) as category, 'mean_stay' as measure,
        mean_length_of_stay_days as figure from linkage_sensitivity
    union all by name
    select category, 'admissions_by_stay' as measure, admissions as figure from linkage_rates
    where dimension = 'length_of_stay' and category != 'unknown'
    union all by name
    select category, 'balance' as measure, overall_mean as figure from linkage_balance
    where dimension like 'length_of_stay%' and category != 'unknown'
    union all by name
    select 'all' as category, 'deaths_called_survivals' as measure,
        count(*) filter (true_spells.has_died and not admission_links.has_died) as figure
    from admission_links inner join true_spells using (admission_id)
"""


@dataclass
class Study:
    """The replay of one dataset, and the names of the extracts to take from it."""

    replay: Replay
    extracts: list[str]

    def run_extracts(self) -> Iterator[tuple[str, str, str]]:
        """Build each extract by each method, and yield its name, its forces and the method."""
        connection = self.replay.connection
        for extract in self.extracts:
            edit, forces = EXTRACTS[extract]
            self.replay.reset_inputs()
            connection.execute(KEEP_SPELLS.format(f"hospital_police_force in ({ENGLAND})") + edit)
            self.replay.run()
            selected = connection.table("linkage_quality.selected_method")
            [(method, status)] = selected.select("linkage_method, learned_status").fetchall()
            yield extract, forces, method
            if method == "published" and status == "fitted":
                connection.execute(
                    "update settings.linkage_settings set linkage_method = 'learned'"
                )
                self.replay.run("selected_method")
                yield extract, forces, "learned"


def evaluate_link_errors(study: Study) -> pd.DataFrame:
    """Return a row for each extract, method and measure, with its estimate and its true value."""
    connection = study.replay.connection
    results, true_headlines, true_stays = [], {}, {}
    for extract, forces, method in study.run_extracts():
        connection.execute(LABEL_LINKS)
        if extract == "clustered":
            true_stays[method] = connection.sql(STAY_FIGURES).df()
            for area in ENGLAND, FORCE, REGION:
                query = TRUE_HEADLINES.format(forces=area)
                true_headlines[method, area] = connection.sql(query).df().iloc[0]
        tables = [connection.sql(LINK_ERRORS).df()]
        if extract == "clustered" or forces != ENGLAND:
            headlines = connection.sql(HEADLINES).df()
            truth = headlines["measure"].map(true_headlines[method, forces])
            tables.append(headlines.assign(truth=truth).dropna(subset=["estimate", "truth"]))
        if extract == "first_episodes":
            tables.append(_compare_stays(connection, true_stays[method]))
        results.append(pd.concat(tables).assign(extract=extract, method=method))
    return pd.concat(results)


def _compare_stays(connection: DuckDBPyConnection, whole_spells: pd.DataFrame) -> pd.DataFrame:
    figures = connection.sql(STAY_FIGURES).df().dropna()
    both = figures.merge(whole_spells, on=["measure", "category"], suffixes=("", "_whole"))
    is_wrong = (both["figure"] - both["figure_whole"]).abs() > 0.1 * both["figure_whole"]
    counts = {"stay_figures_given": len(both), "stay_figures_wrong": is_wrong.sum()}
    truth = [whole_spells["figure"].count(), 0]
    return pd.DataFrame({"measure": list(counts), "estimate": counts.values(), "truth": truth})


def print_summary(results: pd.DataFrame) -> None:
    """Print the results pooled over datasets, and the intervals' coverage over every run."""
    results = results.astype({"truth": float, "estimate": float})
    is_covered = results["truth"].between(results["lower"], results["upper"])
    results["coverage"] = is_covered.astype(float).where(results["upper"].notna())
    columns = results.columns.intersection(["truth", "uncorrected", "estimate", "coverage"])
    means = results.groupby(["measure", "method", "extract"])[list(columns)].mean()
    means["error"] = means["estimate"] / means["truth"] - 1
    print(f"Simulated admissions: means over {results['dataset'].nunique()} datasets")
    print(means.round(3).to_string())
    intervals = results.dropna(subset="coverage").groupby(["measure", "method"])["coverage"]
    print(intervals.agg(["size", "mean"]).round(2).to_string())


def run_study(
    description: str, targets: list[str], evaluate: Callable[[Study], pd.DataFrame]
) -> None:
    """Build `targets` for each dataset on the command line, and pool what `evaluate` returns."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("output_directory", type=Path)
    parser.add_argument("datasets", nargs="*", type=Path)
    parser.add_argument("--plant", nargs=3, type=Path)
    parser.add_argument("--seed", type=int, default=9101)
    parser.add_argument("--extracts", nargs="+", choices=EXTRACTS, default=list(EXTRACTS))
    arguments = parser.parse_args()
    output_directory = arguments.output_directory.resolve()
    datasets = [data.resolve() for data in arguments.datasets]
    if arguments.plant:
        stats19, postcodes, centres = arguments.plant
        inputs = StagedInputs(stats19, postcodes, lsoa_centres=centres)
        for seed, profile in enumerate(PROFILES, arguments.seed):
            datasets.append(data := output_directory / f"{profile}-{seed}")
            plant_staged(inputs, data, seed=seed, profile=profile, scenario=Scenario())
    results = []
    for data in datasets:
        build = output_directory / "build"
        selection = ["--indirect-selection", "empty", "--select", *(f"+{name}" for name in targets)]
        time_dbt(data, build, "build", *selection, "--vars", "{work_model_source: national}")
        replay = Replay(build, targets, LINKAGE_DIRECTORIES)
        replay.connection.execute(LOAD_TRUTH, {"links": str(data / "truth" / "links.csv")})
        replay.connection.execute(LOAD_SPELLS, {"spells": str(data / "truth" / "spells.csv")})
        results.append(evaluate(Study(replay, arguments.extracts)).assign(dataset=data.name))
        pd.concat(results).to_csv(output_directory / "results.csv", index=False)
    print_summary(pd.concat(results, ignore_index=True))


if __name__ == "__main__":
    run_study(__doc__, TARGETS, evaluate_link_errors)
