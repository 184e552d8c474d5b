from datetime import date

import pytest
from area_inputs import POPULATION, TOPOLOGY
from file_server import serve_files
from rich.progress import Progress
from typer.testing import CliRunner

from road_casualties.cli import app
from road_casualties.download import AREA_PATHS, Downloader, parse_years
from road_casualties.errors import UserError

TABLES = ["casualty", "collision", "vehicle"]


def get_name(table, period):
    return f"dft-road-casualty-statistics-{table}-{period}.csv"


def create_content(*years):
    rows = [f"{year}06E01289{n},{year},007,,-1,{n}.50\n" for year in years for n in range(3)]
    return ("collision_index,collision_year,a,b,c,d\n" + "".join(rows)).encode()


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    periods = {
        2023: create_content(2023),
        2024: create_content(2024),
        "last-5-years": create_content(*range(2020, 2025)),
        "1979-latest-published-year": create_content(1979, 2016, 2017, 2018, 2023, 2024),
    }
    with serve_files(
        {get_name(t, p): body for t in TABLES for p, body in periods.items()}
    ) as server:
        yield server


def download(site, data, years, refresh=False):
    Downloader(site.url, data, Progress(disable=True), refresh, 0).download(years)


def read_saved_files(data):
    return {path.name: path.read_bytes() for path in data.rglob("*") if path.is_file()}


def test_the_command_saves_the_chosen_years_byte_for_byte(site, tmp_path):
    options = ["--years", "2023-2024", "--data", str(tmp_path), "--base-url", site.url]
    assert CliRunner().invoke(app, ["download", *options]).exit_code == 0
    assert read_saved_files(tmp_path / "stats19") == {
        get_name(table, year): create_content(year) for table in TABLES for year in (2023, 2024)
    }


def test_the_default_is_the_latest_five_years(site, tmp_path):
    download(site, tmp_path, [])
    assert sorted(read_saved_files(tmp_path)) == [
        get_name(table, "last-5-years") for table in TABLES
    ]


def test_older_years_are_cut_from_the_whole_series_with_values_unchanged(site, tmp_path):
    data = tmp_path / "it's [a] directory"
    download(site, data, [2016, 2017, 2024])
    assert read_saved_files(data) == {
        get_name(table, year): create_content(year)
        for table in TABLES
        for year in (2016, 2017, 2024)
    }


def test_a_year_that_no_file_holds_is_an_error(site, tmp_path):
    with pytest.raises(UserError, match="no records for 2001"):
        download(site, tmp_path, [2001, 2016])
    assert read_saved_files(tmp_path) == {}


def test_a_year_not_yet_published_does_not_start_the_large_files(site, tmp_path):
    with pytest.raises(UserError, match="may not be published yet"):
        download(site, tmp_path, [date.today().year + 1])
    assert not any("1979" in name for name in site.requested_names)


def test_transient_faults_are_retried(site, tmp_path):
    site.faults[get_name("vehicle", 2024)] = [503, "cut", 429, "cut_without_length"]
    download(site, tmp_path, [2024])
    assert read_saved_files(tmp_path)[get_name("vehicle", 2024)] == create_content(2024)


@pytest.mark.parametrize("fault", [500, 403, "cut", "cut_without_length"])
def test_a_persistent_fault_leaves_no_part_of_that_year(site, tmp_path, fault):
    site.faults[get_name("casualty", 2023)] = [fault] * 5
    with pytest.raises(UserError, match=r"casualty-2023\.csv could not be fetched"):
        download(site, tmp_path, [2023, 2024])
    assert sorted(read_saved_files(tmp_path)) == [get_name(table, 2024) for table in TABLES]


@pytest.mark.parametrize("fault", ["cut_at_line_without_length", "cut_in_field_without_length"])
def test_a_truncated_reply_with_no_length_is_never_kept(site, tmp_path, fault):
    site.faults[get_name("vehicle", 2024)] = [fault] * 5
    with pytest.raises(UserError, match="truncated"):
        download(site, tmp_path, [2024])
    assert read_saved_files(tmp_path) == {}
    site.faults[get_name("vehicle", 2024)] = [fault, "whole_without_length"]
    download(site, tmp_path, [2024])
    assert read_saved_files(tmp_path)[get_name("vehicle", 2024)] == create_content(2024)


def test_nothing_is_visible_to_a_build_until_the_year_is_complete(site, tmp_path):
    seen = []
    site.on_request = lambda _: seen.append([p.name for p in (tmp_path / "stats19").iterdir()])
    download(site, tmp_path, [2024])
    assert seen == [[".incoming"]] * 3


def test_a_web_page_is_not_saved_as_data(site, tmp_path):
    site.files[get_name("collision", 2024)] = b"<html>\nSign in\n</html>\n"
    with pytest.raises(UserError, match="not a STATS19 file"):
        download(site, tmp_path, [2024])
    assert read_saved_files(tmp_path) == {}


def test_files_are_fetched_again_only_on_request_and_survive_a_failed_refresh(site, tmp_path):
    download(site, tmp_path, [2024])
    before = read_saved_files(tmp_path)
    download(site, tmp_path, [2024])
    assert len(site.requested_names) == 3
    site.files[get_name("collision", 2024)] += b"2024X,2024,1,1,1,1\n"
    site.faults[get_name("casualty", 2024)] = [403]
    with pytest.raises(UserError):
        download(site, tmp_path, [2024], refresh=True)
    assert read_saved_files(tmp_path) == before
    download(site, tmp_path, [2024], refresh=True)
    assert b"2024X" in read_saved_files(tmp_path)[get_name("collision", 2024)]


def test_years_may_be_listed_and_ranged():
    assert parse_years("2024, 2019-2021,2020") == [2019, 2020, 2021, 2024]


@pytest.mark.parametrize("text", ["", "24", "2024-2020", "1978", "2020,,2021", "last"])
def test_bad_years_are_explained(text):
    with pytest.raises(UserError, match="not a year"):
        parse_years(text)


def test_area_files_are_fetched_only_on_request(site, tmp_path):
    site.files |= dict(zip(AREA_PATHS, (POPULATION.encode(), TOPOLOGY.encode()), strict=True))
    command = ["download", "--data", str(tmp_path), "--base-url", site.url, "--areas-url", site.url]
    assert CliRunner().invoke(app, command).exit_code == 0
    assert not (tmp_path / "areas").exists()
    assert "TRA8904" in CliRunner().invoke(app, [*command, "--areas"]).output
    assert read_saved_files(tmp_path / "areas") == {
        "population-indicators.csv": POPULATION.encode(),
        "topo.json": TOPOLOGY.encode(),
    }


@pytest.mark.parametrize("reply", ["<html>\nSign in\n</html>\n", TOPOLOGY[:-20] + "\n\n"])
def test_a_bad_reply_does_not_replace_an_area_file(site, tmp_path, reply):
    site.files |= dict(zip(AREA_PATHS, (POPULATION.encode(), reply.encode()), strict=True))
    (tmp_path / "areas").mkdir()
    (tmp_path / "areas" / "topo.json").write_text("earlier")
    with pytest.raises(UserError, match="is truncated, or is not ONS's file"):
        Downloader(site.url, tmp_path, Progress(disable=True), True, 0).download_areas(site.url)
    assert read_saved_files(tmp_path) == {
        "population-indicators.csv": POPULATION.encode(),
        "topo.json": b"earlier",
    }
