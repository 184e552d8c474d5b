"""The stored table macros, as a user calls them: on a renamed, read-only copy."""

import shutil

import duckdb
import pytest
from work_questions import EXPECTED_ANSWERS, QUESTIONS, compare_with_work_estimates


@pytest.fixture(scope="module")
def database(demo, tmp_path_factory):
    path = shutil.copy(demo.database, tmp_path_factory.mktemp("copy") / "driving_for_work.duckdb")
    with duckdb.connect(path, read_only=True) as connection:
        yield connection


def test_estimates_and_standard_errors_equal_those_of_work_estimates(database):
    differences = compare_with_work_estimates(database)
    assert differences["rows"].min() > 3
    assert differences["estimate"].max() < 1e-6
    assert differences["relative_standard_error"].max() < 1e-4


def test_a_force_with_no_coefficient_has_the_same_error_too(gb_2017):
    query = """
        with records as (select *, police_force_name as category from collision_details
            where collision_severity = 'killed')
        select ours.standard_error as actual, stored.standard_error as expected
        from estimate_work_collisions('records') as ours
        inner join work_estimates as stored on ours.category = stored.area
        where measure = 'collisions' and severity = 'killed' and area_type = 'police_force'
    """
    errors = gb_2017.query(query)
    assert len(errors) > 45
    assert errors["actual"].tolist() == pytest.approx(errors["expected"].tolist(), abs=1e-6)


@pytest.mark.parametrize(
    ("question", "answer"), list(zip(QUESTIONS, EXPECTED_ANSWERS, strict=True))
)
def test_each_documented_question_has_the_answer_from_plain_sql(database, question, answer):
    # The demo has no Welsh force, and few deaths.
    question = question.replace("'Wales'", "'England'").replace("'killed'", "'serious'")
    answer = answer.replace("'Wales'", "'England'").replace("severity = 1", "severity = 2")
    expected = dict(database.sql(answer).fetchall())
    assert sum(expected.values()) > 0
    actual = dict(database.sql(question).select("category, estimate").fetchall())
    assert actual == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize(
    ("records", "message"),
    [
        ("from work_collisions", "records has no column category"),
        ("select 1 as category", "records has no column collision_index"),
        ("select *, 1 as category from work_vehicles", "records repeats .* its key"),
        ("select 'x' as collision_index, 1 as category", "records has 1 row.* matches no record"),
        ("select null as collision_index, 1 as category", "matches no record"),
    ],
)
def test_a_faulty_relation_is_an_error_whatever_the_caller_selects(database, records, message):
    query = f"""with records as ({records})
        select count(*) from estimate_work_collisions('records') where estimate > 1e9"""
    with pytest.raises(duckdb.InvalidInputException, match=message):
        database.sql(query).fetchall()


def test_the_relation_of_vehicles_is_checked_too(database):
    query = """with records as (select *, 1 as category from work_collisions)
        from estimate_work_collisions('records', vehicles := 'work_collisions')"""
    with pytest.raises(duckdb.InvalidInputException, match="has no column vehicle_reference"):
        database.sql(query).fetchall()


def test_adjusted_severity_is_refused_for_a_year_without_it(gb_2017):
    query = """with records as (select *, 1 as category from casualty_details limit 5)
        from estimate_work_casualties('records', adjusted_ksi := true)"""
    with pytest.raises(duckdb.InvalidInputException, match="no adjusted severity for 2017"):
        gb_2017.query(query)


def test_one_collision_has_the_hand_calculated_estimate_and_bounds(database):
    [(index, first, second)] = database.sql("""
        select collision_index, min(work_probability), max(work_probability) from vehicle_details
        group by all having count(*) = 2 and bool_and(is_modelled) and max(work_probability) > 0.3
        order by all limit 1
    """).fetchall()
    [(estimate, error, lower)] = database.sql(f"""
        with members as (select '{index}' as collision_index, null as category)
        select estimate, standard_error, lower from estimate_work_collisions('members')
    """).fetchall()
    expected = 1 - (1 - first) * (1 - second)
    assert estimate == pytest.approx(expected)
    assert (expected * (1 - expected)) ** 0.5 < error < 0.6
    assert lower == 0


def test_an_attached_database_works_once_it_is_in_use(demo):
    with duckdb.connect() as connection:
        connection.sql(f"attach '{demo.database}' as other_name (read_only); use other_name")
        assert connection.sql(QUESTIONS[1]).fetchall()
