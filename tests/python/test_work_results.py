"""Driving for work on the demo data: totals, repeatability and settings."""

import random
import shutil
from itertools import product

import duckdb
import numpy as np
import pytest
from harness import DEMO, run_build

from road_casualties.work.saved import read_model

KEYS = ["measure", "severity", "area_type", "area", "period"]
EVERYTHING = "+fqn:*driving_for_work*"


@pytest.fixture(scope="module")
def estimates(demo):
    return demo.query("from work_estimates")


def assert_adds_up(parts, totals, keys):
    sums = parts.groupby(keys).estimate.sum()
    expected = totals.set_index(keys).estimate
    assert len(sums) and not sums.index.difference(expected.index).size
    assert sums.sub(expected, fill_value=0).abs().max() < 1e-6


def test_categories_add_up(estimates):
    totals = estimates[estimates.breakdown == "all"]
    disjoint = estimates[estimates.breakdown != "working_vehicle_type"]
    for (measure, _, area_type), parts in disjoint.groupby(["measure", "breakdown", "area_type"]):
        assert_adds_up(
            parts, totals[(totals.measure == measure) & (totals.area_type == area_type)], KEYS
        )


def test_areas_years_and_severities_add_up(estimates):
    keys = [*KEYS, "breakdown", "category"]

    def get_keys_without(*dropped):
        return [key for key in keys if key not in dropped]

    for _, parts in estimates.groupby(["area_type", "measure", "breakdown"]):
        same = (estimates.measure == parts.measure.iloc[0]) & (
            estimates.breakdown == parts.breakdown.iloc[0]
        )
        assert_adds_up(
            parts,
            estimates[same & (estimates.area_type == "total")],
            get_keys_without("area_type", "area"),
        )
    # Some years of the demo have no adjusted severity, so all years together have none either.
    is_one_year, is_adjusted = (
        estimates.collision_year.notna(),
        estimates.severity == "ksi_adjusted",
    )
    assert_adds_up(
        estimates[is_one_year & ~is_adjusted], estimates[~is_one_year], get_keys_without("period")
    )
    for total, parts in {
        "all": ["killed", "serious", "slight"],
        "ksi": ["killed", "serious"],
    }.items():
        assert_adds_up(
            estimates[estimates.severity.isin(parts)],
            estimates[estimates.severity == total],
            get_keys_without("severity"),
        )


@pytest.mark.parametrize(
    ("test_name", "corruption"),
    [
        ("work_estimates_equal_record_sums", "delete from work_casualties where rowid = 7"),
        ("work_estimates_equal_record_sums", "update work_collisions set work_probability = 0.5"),
        ("work_estimates_add_up", "update work_estimates set estimate = 0 where category = 'Van'"),
        (
            "work_variances_match_their_estimates",
            "delete from driving_for_work.work_variances where breakdown = 'age'",
        ),
        ("unique_key_work_vehicles_*", "insert into work_vehicles from work_vehicles limit 1"),
    ],
)
def test_each_data_test_fails_on_corrupt_data(demo, tmp_path, test_name, corruption):
    query = next(demo.database.parent.glob(f"target/compiled/**/{test_name}.sql")).read_text()
    with duckdb.connect(shutil.copy(demo.database, tmp_path)) as connection:
        assert connection.sql(query).fetchall() == []
        connection.execute(corruption)
        assert connection.sql(query).fetchall() != []


def test_roles_and_working_vehicle_types_agree_with_enumeration(demo):
    """Enumerates which vehicles were working, for each of one force-year's collisions."""
    is_chosen = "where police_force = 14 and collision_year = 2024"
    vehicles = demo.query(f"from work_vehicles {is_chosen}")
    casualties = demo.query(f"""
        from work_casualties inner join staging.stg_casualties
        using (collision_index, vehicle_reference, casualty_reference) {is_chosen}
    """).groupby("collision_index")
    expected = {}
    for index, group in vehicles.groupby("collision_index"):
        outcomes = np.array(list(product([False, True], repeat=len(group))))
        work = group.work_probability.to_numpy()
        probabilities = np.where(outcomes, work, 1 - work).prod(axis=1)
        any_working = outcomes.any(axis=1)
        for casualty in casualties.get_group(index).itertuples():
            own = outcomes[:, list(group.vehicle_reference).index(casualty.vehicle_reference)]
            events = {
                "Working drivers": own & (casualty.casualty_class == 1),
                "Their passengers": own & (casualty.casualty_class == 2),
                "Pedestrians": any_working & (casualty.casualty_class == 3),
                "Other road users": any_working & ~own & (casualty.casualty_class != 3),
            } | {
                name: outcomes[:, group.vehicle_group == name].any(axis=1)
                for name in set(group.vehicle_group)
            }
            for name, event in events.items():
                possible = event[probabilities > 0]
                values = np.array([probabilities @ event, possible.min(), possible.max()])
                expected[name] = expected.get(name, 0) + values
    actual = demo.query("""
        select distinct category, estimate, minimum, maximum
        from driving_for_work.work_area_sums
        inner join driving_for_work.work_area_periods using (area_id, collision_year)
        inner join driving_for_work.work_categories using (breakdown, category_order)
        where area = 'South Yorkshire' and collision_year = 2024 and severity = 'all'
            and breakdown in ('who_is_hurt', 'working_vehicle_type')
    """).set_index("category")
    assert set(actual.index) == set(expected)
    assert actual.loc[list(expected)].to_numpy() == pytest.approx(np.array([*expected.values()]))


def test_a_category_equals_the_sum_over_its_records(demo, estimates):
    expected = demo.query("""
        select sum(
            collision_work_probability
            * if(w.casualty_severity = 1, 1, casualty_adjusted_severity_serious)
        )
        from work_casualties as w inner join staging.stg_casualties
        using (collision_index, vehicle_reference, casualty_reference)
        where age_of_casualty between 17 and 24 and police_force = 14 and w.collision_year = 2024
    """)
    row = (
        estimates.set_index([*KEYS, "category"])
        .sort_index()
        .loc[
            "casualties_by_collision",
            "ksi_adjusted",
            "police_force",
            "South Yorkshire",
            "2024",
            "17 to 24",
        ]
    )
    assert np.sum(row.estimate) == pytest.approx(expected.iloc[0, 0])


def test_the_bridge_adds_up_exactly_to_the_estimate(demo):
    checks = demo.query("""
        select
            recorded + business_rules_step + model_step + other_adjustment_step = b.estimate,
            abs(b.estimate - e.estimate) < 1e-9,
            business_rules_step >= 0 and model_step >= 0 and other_adjustment_step <= 0
        from work_bridge as b
        full join (from work_estimates where breakdown = 'all') as e
        using (measure, severity, area_type, area, period)
    """)
    assert len(checks) and checks.notna().all(axis=None) and checks.all(axis=None)


def test_bridge_and_sensitivity_equal_sums_over_the_vehicles(demo):
    expected = demo.query("""
        select
            sum((journey_purpose = 'work')::int),
            sum(if(is_modelled, 0, work_probability)),
            sum(if(is_modelled, model_probability, work_probability)),
            sum(if(is_modelled, (1 - adjustment_factor) * odds / (1 + odds), work_probability)),
            sum(if(is_modelled, 1, work_probability))
        from (
            select *, basis like '%model' as is_modelled,
                2 * model_probability / (1 - model_probability) as odds
            from work_vehicles
        )
    """)
    actual = demo.query("""
        select recorded, old_method, old_method + model_step, odds_doubled, maximum
        from work_bridge inner join work_sensitivity using (measure, severity, area_type, period)
        where measure = 'vehicles' and severity = 'all' and area_type = 'total'
            and period like '%to%'
    """)
    assert actual.to_numpy() == pytest.approx(expected.to_numpy())


def test_calibration_counts_each_training_record_once_per_dimension(demo):
    totals = demo.query(
        "select sum(records), sum(observed_work) from work_calibration group by held_out, dimension"
    )
    expected = demo.query("select training_records, work_journeys from work_training_summary")
    assert totals.to_numpy().tolist() == expected.to_numpy().tolist() * 8


@pytest.mark.slow
def test_shuffled_input_on_another_thread_count_changes_no_digit(demo, tmp_path):
    (tmp_path / "data" / "stats19").mkdir(parents=True)
    for file in (DEMO / "stats19").iterdir():
        header, *lines = file.read_bytes().splitlines(keepends=True)
        random.Random(0).shuffle(lines)
        (tmp_path / "data" / "stats19" / file.name).write_bytes(b"".join([header, *lines]))
    threads = dict.fromkeys(
        ["ROAD_CASUALTIES_THREADS", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"], "5"
    )
    saving = {"work_save_model_to": tmp_path / "model.json"}
    again = run_build(tmp_path / "data", tmp_path, select=EVERYTHING, env=threads, vars=saving)

    tables = again.query(
        "from duckdb_tables() where schema_name = 'main' and table_name like 'work%'"
    )
    assert {"work_estimates", "work_vehicles"} < set(tables.table_name)
    for name in tables.table_name:
        assert again.query(f"from {name} order by all").equals(
            demo.query(f"from {name} order by all")
        ), name
    saved = read_model(tmp_path / "model.json", for_simulated_data=True).to_pandas()
    coefficients = demo.query("from work_model_coefficients").coefficient
    assert sorted(saved.value[saved.part == "coefficient"]) == sorted(coefficients)


def test_settings_choose_the_years_and_the_boosted_model(demo, tmp_path):
    settings = {"work_first_year": 2023, "work_model": "boosted"}
    selection = "work_settings work_settings+,fqn:*driving_for_work*"
    built = run_build(DEMO, tmp_path, select=selection, vars=settings, start_from=demo)
    flow = built.query("from work_record_flow")
    assert flow.vehicles.sum() == len(demo.query("from work_vehicles"))
    assert set(flow[flow.outcome == "outside_chosen_years"].collision_year) == {2021, 2022}
    assert set(built.query("from work_model_validation").model) == {"boosted"}
    assert len(built.query("from work_held_out_validation where measure = 'auc'")) == 6


def test_every_figure_of_dfts_has_one_of_ours_to_compare_with(demo):
    """The full comparison needs all ten real years, so a misnamed figure would go unnoticed."""
    compiled = demo.database.parent.glob("target/compiled/**/work_comparable_figures.sql")
    actual = demo.query(next(compiled).read_text())
    assert set(demo.query("from work_dft_comparison").figure) <= set(actual.figure)
