"""The published linkage, run through dbt."""

import duckdb
import pandas as pd
import pytest
import resave
from harness import DEMO, ROOT, run_build
from linkage_inputs import make_admission, make_casualty, write_inputs
from pandas.testing import assert_frame_equal

from benchmarks import splink_peer
from road_casualties.project import copy_project

RESULTS = sorted(
    path.stem
    for path in ROOT.glob("models/marts/linkage/*.sql")
    if "learned" not in path.stem and "method" not in path.stem
)
RELINK = (
    "linkage_settings linkage_weights linkage_bands admission_links"
    " +admission_links,path:models/intermediate/linkage"
)


def test_links_scores_and_runner_up_scores_are_splinks(demo):
    with duckdb.connect() as connection:
        connection.execute(f"attach '{demo.database}' as built (read_only)")
        splink_peer.best_pairs(
            connection,
            "(from built.linkage.linkage_admissions where is_comparable)",
            "built.linkage.linkage_casualties",
        )
        expected = connection.sql("from splink_best_pairs order by all").df()
    actual = demo.query(
        f"select {', '.join(expected)} from linkage.linkage_best_pairs order by all"
    )
    assert expected.runner_up_score.count() > 20
    assert_frame_equal(actual, expected, check_dtype=False)


def test_every_episode_ends_with_an_outcome(demo):
    flow = demo.query("from linkage.linkage_record_flow")
    assert flow.step.notna().all()
    assert flow.records.sum() == len(demo.query("from staging.stg_hes_episodes"))


@pytest.mark.slow
def test_shuffled_input_on_one_thread_gives_the_same_tables(demo, tmp_path):
    for path in DEMO.glob("*/*"):
        separator = "|" if path.suffix == ".txt" else ","
        shuffled = resave.load_table(path).sample(frac=1, random_state=1)
        resave.save_table(shuffled, tmp_path / "data" / path.relative_to(DEMO), sep=separator)
    again = run_build(
        tmp_path / "data",
        tmp_path,
        select=" ".join(f"+{name}" for name in RESULTS),
        env={"ROAD_CASUALTIES_THREADS": "1", "DBT_INDIRECT_SELECTION": "empty"},
    )
    for name in RESULTS:
        query = f"from {name} order by all"
        assert_frame_equal(again.query(query), demo.query(query), check_exact=True, obj=name)


@pytest.fixture
def relink(demo, tmp_path):
    """Link the demo again in a copy of the project, with more rows in the weight seed."""
    project = tmp_path / "project"
    copy_project(project)

    def run(weights, version):
        seed = project / "seeds/method/linkage_weights.csv"
        weights.to_csv(seed, mode="a", header=False, index=False)
        return run_build(
            DEMO,
            tmp_path,
            select=RELINK,
            vars={"linkage_weight_version": version},
            start_from=demo,
            args=["--project-dir", project],
            check=False,
        )

    return run


def test_derived_weights_with_an_edited_band_edge_work_as_a_new_version(demo, relink):
    weights = demo.query("from linkage_derived_weights").iloc[:, :6]
    nearest = (weights.part == "distance") & (weights.up_to == 2)
    weights.loc[nearest, ["up_to", "weight"]] = [5, 12.34]
    relinked = relink(weights, "from_reference")
    assert relinked.succeeded, relinked.output

    links = relinked.query("""
        select age_score, distance_score, links.score, kernel.score as kernel_score,
            2 * 3958.756 * asin(sqrt((a.x - c.x) ^ 2 + (a.y - c.y) ^ 2 + (a.z - c.z) ^ 2)) as miles,
            has_police_postcode
        from linkage.linkage_scored_links as links
        join linkage.linkage_best_pairs as kernel using (admission_row, casualty_row)
        join linkage.linkage_admissions as a using (admission_row)
        join linkage.linkage_casualties as c using (casualty_row)""")
    assert set(links.age_score) == set(weights.weight[weights.part == "age"]) != {1.29, -4.91}
    assert links.score.tolist() == pytest.approx((links.kernel_score / 100).tolist())
    by_distance = links[~links.has_police_postcode]
    assert by_distance.miles.between(2, 5).any()
    assert ((by_distance.distance_score == 12.34) == (by_distance.miles <= 5)).all()


@pytest.mark.parametrize(
    ("version", "cause"),
    [
        ("mistyped", "dft_2026, partial"),
        ("partial", "has no row for type disagree"),
    ],
)
def test_a_missing_or_incomplete_weight_version_stops_the_build(relink, version, cause):
    weights = pd.read_csv(ROOT / "seeds/method/linkage_weights.csv").assign(version="partial")
    stopped = relink(weights.query("not (part == 'type' and level == 'disagree')"), version)
    assert not stopped.succeeded
    assert cause in stopped.output


def test_a_block_of_100000_is_refused_before_any_pair_is_made(tmp_path):
    records = range(100_000)
    data = write_inputs(
        tmp_path / "data", [*map(make_casualty, records)], [*map(make_admission, records)]
    )
    stopped = run_build(
        data,
        tmp_path,
        select="+linkage_best_pairs",
        env={"ROAD_CASUALTIES_MEMORY": "500MB"},
        check=False,
    )
    assert "100,000 admissions have the same date, age and sex" in stopped.output
    assert "2017-06-15" not in stopped.output
    assert stopped.query("from duckdb_tables() where table_name = 'linkage_best_pairs'").empty
