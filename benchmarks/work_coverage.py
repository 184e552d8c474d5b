"""How often the 95% intervals of `work_estimates` cover the truth, in simulated replicates.

Each replicate draws new records with known purposes, under DfT's assumptions, and runs the
project's own compiled models on them, from harmonisation to the intervals.

    python -m benchmarks.work_coverage [--replicates 300] [--scale 0.1] [--macros]
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import duckdb
import pandas as pd
from rich.progress import track

from benchmarks.processes import time_dbt
from benchmarks.replay import WORK_DIRECTORIES, Replay
from road_casualties.simulate import draw_stats19, simulate

# Two years under each specification, so that the Other adjustment plays its part.
YEARS = range(2022, 2026)
COVERED = """
with
vehicles as (
    select *, bool_or(is_work_after_rules) over (partition by collision_index) as any_work
    from truth inner join staging.stg_collisions using (collision_index)
),
casualties as (
    select * from vehicles
    inner join staging.stg_casualties using (collision_index, vehicle_reference)
),
counted as (
    select 'vehicles' as measure, 'All' as category, police_force, collision_year,
        collision_severity as code, is_work_after_rules as is_work from vehicles
    union all
    select 'collisions', 'All', police_force, collision_year, collision_severity, any_work
    from vehicles where vehicle_reference = 1
    union all
    select 'casualties_by_vehicle', 'All', police_force, collision_year, casualty_severity,
        is_work_after_rules from casualties
    union all
    select 'casualties_by_collision', 'All', police_force, collision_year, casualty_severity,
        any_work from casualties
    union all
    select 'casualties_by_collision', 'Other road users', police_force, collision_year,
        casualty_severity, any_work and not is_work_after_rules and casualty_class != 3
    from casualties
),
true_counts as (
    select measure, category, severity, police_force_name, collision_year,
        count(*) filter (is_work and code <= mildest) as true_count
    from counted
    inner join seeds.police_forces using (police_force)
    cross join (values ('all', 3), ('ksi', 2)) as severities (severity, mildest)
    group by measure, category, severity, cube (police_force_name, collision_year)
)
select
    e.area_type, if(e.collision_year is null, 'all years', 'each year') as period,
    e.measure, e.category, e.severity, e.is_low_reliability,
    count(*) as intervals,
    count(*) filter (t.true_count between e.lower and e.upper) as covered,
    sum((e.estimate - t.true_count) / e.standard_error) as errors
from work_estimates as e
inner join true_counts as t
    on e.measure = t.measure and e.category = t.category and e.severity = t.severity
    and e.collision_year is not distinct from t.collision_year
    and if(e.area_type = 'total', null, e.area) is not distinct from t.police_force_name
where e.area_type in ('total', 'police_force') and e.modelled_share > 0
group by all
"""


class Study(NamedTuple):
    models: list[str]
    query: str
    groupings: list[str]


ESTIMATES_STUDY = Study(
    ["work_estimates"],
    COVERED,
    [
        "area_type, period, measure, category, severity",
        "area_type, is_low_reliability",
        "area_type",
    ],
)
MACRO_STUDY = Study(
    [f"estimate_work_{name}" for name in ("vehicles", "collisions", "casualties")]
    + ["vehicle_details", "casualty_details"],
    Path(__file__).with_name("work_macro_coverage.sql").read_text(encoding="utf-8"),
    ["question", "has_recording_bias"],
)


def run_replicate(replay: Replay, scale: float, seed: int, query: str) -> pd.DataFrame:
    drawn = draw_stats19(scale=scale, years=YEARS, seed=seed, dft_assumptions=True)
    # Authorities are not studied, and leaving them out halves the time.
    collisions = drawn.collisions.filter(regex="^(?!local_authority)")
    staged = {"collisions": collisions, "vehicles": drawn.vehicles, "casualties": drawn.casualties}
    for name, records in staged.items():
        years = records["collision_index"].str[:4]
        replay.replace_staged_table(f"stg_{name}", records.assign(collision_year=years))
    replay.run()
    return replay.connection.register("truth", drawn.truth).sql(query).df()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--replicates", type=int, default=300)
    parser.add_argument("--scale", type=float, default=0.1, help="1 is national size")
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--macros", action="store_true", help="study the table macros instead")
    options = parser.parse_args()
    study = MACRO_STUDY if options.macros else ESTIMATES_STUDY
    with TemporaryDirectory() as scratch:
        data = Path(scratch) / "data"
        simulate(data, scale=0.02, years=YEARS, admissions_per_casualty=0)
        selection = ["--indirect-selection", "empty", "--select", *(f"+{n}" for n in study.models)]
        time_dbt(data, Path(scratch), "build", *selection)
        replay = Replay(Path(scratch), study.models, WORK_DIRECTORIES)
    seeds = range(options.first_seed, options.first_seed + options.replicates)
    results = duckdb.from_df(
        pd.concat(run_replicate(replay, options.scale, s, study.query) for s in track(seeds))
    )

    print(f"Simulated data: {options.replicates} replicates at {options.scale} of national size")
    coverage = (
        "sum(intervals)::bigint as intervals,"
        " round(100 * sum(covered) / sum(intervals), 1) as percent_covered,"
        " round(sum(errors) / sum(intervals), 2) as bias_in_standard_errors"
    )
    for groups in study.groupings:
        print(results.aggregate(f"{groups}, {coverage}").order(groups).df().to_string(index=False))


if __name__ == "__main__":
    main()
