"""Costs and revisions."""

import shutil

import duckdb
import pytest
from harness import run_build

from road_casualties.build.previous_database import find_unmet_database_requirement

TOTAL = "area_type = 'total' and collision_year = 2024"


def test_a_cost_is_each_collision_times_its_published_value(demo):
    # RAS4001 for 2024: pounds per fatal, serious and slight collision.
    [expected] = demo.query("""
        select sum(work_probability * [2834336, 324895, 32502][collision_severity]) as pounds
        from work_collisions where collision_year = 2024
    """)["pounds"]
    cost = demo.query(f"from work_costs where {TOTAL} and severity = 'all'").iloc[0]
    assert cost["estimate"] == pytest.approx(expected, abs=1)
    assert cost["lower"] < cost["estimate"] < cost["upper"] < cost["all_collisions_cost"]
    assert cost["price_year"] == 2024


def test_one_severitys_cost_has_the_interval_of_its_collisions(demo):
    where = f"where {TOTAL} and severity = 'serious'"
    count = demo.query(
        f"select lower, upper from work_estimates {where} and measure = 'collisions'"
    )
    cost = demo.query(f"select lower, upper from work_costs {where}")
    assert cost.iloc[0].tolist() == pytest.approx((count.iloc[0] * 324895).tolist(), abs=1)


def test_all_collisions_of_2017_cost_what_dft_published(gb_2017):
    costs = gb_2017.query("from work_costs where area_type = 'total' and severity = 'all'")
    assert costs["all_collisions_cost"].item() == pytest.approx(11_753.4e6, abs=0.2e6)


@pytest.fixture
def previous(demo, tmp_path):
    return shutil.copy(demo.database, tmp_path / "last year's.duckdb")


def test_a_revision_is_split_into_data_and_model(demo, previous, tmp_path):
    refitted, corrected = demo.query("""
        select collision_index from casualty_details
        inner join vehicle_details using (collision_index, collision_year)
        where collision_year = 2024 group by all
        having count(*) = 1 and bool_and(is_modelled and work_probability > 0.25)
        order by all limit 2
    """)["collision_index"]
    with duckdb.connect(previous) as connection:
        # Two probabilities were lower, one with another age, and one certain casualty was absent.
        connection.sql(f"""
            update work_vehicles set work_probability = work_probability
                - if(collision_index = '{refitted}', 0.125, 0.25)
            where collision_index in ('{refitted}', '{corrected}');
            update driving_for_work.work_journeys set age_of_driver = 111 where collision_id in (
                select collision_id from driving_for_work.work_collision_details
                where collision_index = '{corrected}');
            update work_estimates set estimate = estimate - 1.375
            where {TOTAL} and severity = 'all';
            -- Release 0.3.1 has only these columns.
            create or replace table build_status as select status from build_status;
            create or replace table work_estimates as select measure, severity, area_type, area,
                collision_year, breakdown, estimate, is_simulated from work_estimates;
        """)
    built = run_build(
        "data/demo",
        tmp_path / "build",
        select="report_settings work_revisions",
        vars={"report_previous_database": previous},
        start_from=demo,
    )
    changes = "select data_change::double, model_change::double from work_revisions where "
    revised = built.query(changes + f"{TOTAL} and severity = 'all'")
    assert revised.iloc[0].tolist() == pytest.approx([1.25, 0.125], abs=1e-7)
    unchanged = built.query(changes + "collision_year != 2024")
    assert len(unchanged) > 100
    assert unchanged.abs().max().max() < 1e-7
    assert built.query(changes + "previous_estimate + data_change + model_change != estimate").empty


def test_there_is_no_revision_without_a_previous_database(demo):
    assert demo.query("from work_revisions").empty


def test_an_unusable_previous_database_is_refused(previous, tmp_path):
    assert find_unmet_database_requirement(previous) is None
    with duckdb.connect(previous) as connection:
        connection.sql("update build_status set status = 'incomplete'")
    assert "passed, not incomplete" in find_unmet_database_requirement(previous)
    duckdb.connect(tmp_path / "empty.duckdb").close()
    assert "0.3.1 or later" in find_unmet_database_requirement(tmp_path / "empty.duckdb")
    (tmp_path / "text.duckdb").write_text("a,b")
    assert "a DuckDB file" in find_unmet_database_requirement(tmp_path / "text.duckdb")
