"""Extracts smaller than a police force area give each record's right outcome, and no wrong rate."""

import pytest

from benchmarks.replay import LINKAGE_DIRECTORIES, Replay

SHEFFIELD = "E08000039"
TARGETS = ["admission_links", "casualty_links", "linkage_rates"]
TARGETS += ["unrecorded_admissions", "casualty_admission_rates"]


@pytest.fixture(scope="module")
def replay(demo):
    return Replay(demo.database.parent, TARGETS, LINKAGE_DIRECTORIES)


def run_extract(replay, edit, records):
    replay.reset_inputs()
    replay.connection.register("records", records).execute(edit)
    replay.run()
    return lambda sql: replay.connection.sql(sql).df()


def get_total(query, table):
    return query(f"from {table} where dimension = 'all'").iloc[0]


def test_the_whole_demo_has_every_rate(demo):
    assert demo.query("from linkage.linkage_rate_scope").isna().all(axis=None)


def test_one_councils_collisions_give_only_the_casualties_admission_rate(demo, replay):
    casualties = demo.query(
        f"from linkage.linkage_casualties where local_authority_code = '{SHEFFIELD}'"
    )
    edit = """delete from staging.stg_collisions
        where collision_index not in (select collision_index from records)"""
    query = run_extract(replay, edit, casualties)
    homes = query(f"""
        select distinct local_authority_code = '{SHEFFIELD}' as is_resident,
            outcome = 'outside_police_area' as is_outside
        from admission_links inner join linkage.linkage_admissions using (admission_id)
        where not is_linked and is_in_police_dates and local_authority_code is not null
    """)
    assert set(map(tuple, homes.to_numpy())) == {(True, False), (False, True)}
    for table, figure in {
        "linkage_rates": "linkage_rate",
        "unrecorded_admissions": "estimate",
    }.items():
        assert query(f"from {table}")[figure].isna().all()
        assert get_total(query, table).null_reason == "partial_police_area"

    assert query("from linkage.linkage_rate_scope").casualty_rate_null_reason.isna().all()
    outcomes = (
        "select collision_index, casualty_reference, outcome from casualty_links order by all"
    )
    expected = demo.query(outcomes).merge(casualties[["collision_index"]].drop_duplicates())
    assert (query(outcomes).outcome == expected.outcome).mean() > 0.98


def test_one_trusts_admissions_give_only_the_linkage_rate(demo, replay):
    # The trust admits everyone from Sheffield, and a tenth of the rest of South Yorkshire's.
    admissions = demo.query(f"""
        select admission_id, is_linked, traffic_status, is_in_police_dates
        from admission_links
        inner join linkage.linkage_admissions using (admission_id, traffic_status)
        where local_authority_code = '{SHEFFIELD}'
            or (police_force_area = 'E23000011' and admission_row % 10 = 0)
    """)
    edit = """delete from staging.stg_hes_episodes
        where episode_id not in (select admission_id from records)"""
    query = run_extract(replay, edit, admissions)
    collisions = query(f"""
        select distinct local_authority_code = '{SHEFFIELD}' as is_local,
            outcome = 'outside_hospital_area' as is_outside
        from casualty_links inner join linkage.linkage_casualties
            using (collision_index, vehicle_reference, casualty_reference)
        where not is_linked
    """)
    assert set(map(tuple, collisions.to_numpy())) == {(True, False), (False, True)}
    assert query("from casualty_admission_rates").rate.isna().all()
    assert get_total(query, "casualty_admission_rates").null_reason == "partial_hospital_area"
    expected_rate = admissions.query(
        "traffic_status == 'traffic' and is_in_police_dates"
    ).is_linked.mean()
    assert get_total(query, "linkage_rates").linkage_rate == pytest.approx(expected_rate)
