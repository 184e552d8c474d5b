import csv
import gzip

import pytest
from area_inputs import POPULATION, TOPOLOGY, TRAFFIC
from harness import SHARED, needs_shared

from road_casualties.areas.manifest import create_area_manifest
from road_casualties.errors import UserError

EXPECTED_POPULATION = {
    ("E08000019", "residents", 2024): 582493,
    ("E08000019", "residents", 2023): 573250,
    ("E06000010", "residents", 2024): 275401,
    ("E08000019", "percent_aged_65_and_over", 2024): 17.25,
}


def read_manifest(directory, files):
    (directory / "areas").mkdir()
    for name, content in files.items():
        data = content.encode() if isinstance(content, str) else content
        (directory / "areas" / name).write_bytes(data)
    return create_area_manifest(directory).to_pylist()


def get_figures(manifest):
    records = [record for file in manifest for record in file["contents"] or []]
    return {(r["area_code"], r["statistic"], r["year"]): r["value"] for r in records}


@pytest.mark.parametrize(
    "content",
    [
        POPULATION,
        gzip.compress(POPULATION.encode()),
        POPULATION.replace("\n", "\r\n").encode("utf-16"),
        POPULATION.replace(",", ";").replace("17.25", "17,25"),
        POPULATION.replace("2024-06-30", "30/06/2024").replace("2023-06-30", "30/06/2023"),
        POPULATION.replace("582493", '"582,493"'),
        f"Population\n\n{POPULATION}\nSource: ONS\n",
    ],
    ids=["plain", "gzip", "utf_16", "semicolons", "day_first", "thousands", "title_and_footer"],
)
def test_population_is_read_however_it_was_saved(tmp_path, content):
    assert get_figures(read_manifest(tmp_path, {"a.csv": content})) == EXPECTED_POPULATION


def test_traffic_is_in_miles_and_a_missing_figure_is_left_out(tmp_path):
    assert get_figures(read_manifest(tmp_path, {"a.csv": TRAFFIC})) == pytest.approx(
        {
            ("E08000019", "van_miles", 2024): 1e9,
            ("E08000019", "goods_vehicle_miles", 2020): 5e7,
            ("E08000019", "goods_vehicle_miles", 2024): 1e8,
        }
    )


def test_boundaries_are_decoded_and_neighbours_share_an_arc(tmp_path):
    notes, boundaries = read_manifest(tmp_path, {"topo.json": TOPOLOGY, "README.md": "Mine"})
    assert notes["reason_not_read"] == "not a data file"
    assert [(record["rings"], record["arcs"]) for record in boundaries["contents"]] == [
        ([[[-1, 53], [-1, 54], [-2, 54], [-2, 53]]], [0, 1]),
        ([[[-1, 54], [-1, 53], [0, 53], [0, 54]]], [0, 2]),
    ]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a.csv": "name,people\nLeeds,1\n"}, "a.csv is not ONS's population"),
        ({"a.csv": ""}, "a.csv is not ONS's population"),
        ({"a.csv": POPULATION[:-12]}, "row 6, has 6 fields"),
        ({"a.csv": POPULATION.replace("582493", "many")}, "row 2, has a figure that is not"),
        ({"a.csv": POPULATION.replace("582493", "-5")}, "row 2, has a figure that is not"),
        ({"a.csv": POPULATION.replace("E06000010", "Hull")}, "row 6, has no ONS area code"),
        ({"a.csv": POPULATION.replace("2023-06-30", "soon")}, "row 3, has a period"),
        ({"a.csv": POPULATION, "b.csv": POPULATION.replace("573250", "1")}, "two different"),
        ({"a.csv": TRAFFIC, "b.csv": TRAFFIC.replace("2024", "2025")}, "different editions"),
        ({"a.csv": TRAFFIC.replace("traffic", "traffic excluding trunk roads")}, "trunk roads"),
        ({"a.csv": TRAFFIC.replace("Million vehicle", "Index of")}, "unknown value of Units"),
        ({"a.json": TOPOLOGY[:-9]}, "truncated"),
        ({"a.json": '{"type": "FeatureCollection"}'}, "is not ONS's topo.json"),
    ],
)
def test_a_file_that_could_give_a_wrong_rate_is_refused(tmp_path, files, message):
    with pytest.raises(UserError, match=message):
        read_manifest(tmp_path, files)


@needs_shared
def test_the_published_files_give_the_published_figures(tmp_path):
    areas = SHARED / "areas"
    (tmp_path / "areas").symlink_to(areas / "published")
    figures = get_figures(create_area_manifest(tmp_path).to_pylist())
    assert figures["K03000001", "residents", 2024] == 67_328_419
    assert round(figures["K03000001", "vehicle_miles", 2024] / 1e9, 1) == 336.2
    with (areas / "expected/population_by_authority.csv").open() as file:
        for row in csv.DictReader(file):
            assert figures[row["area_code"], "residents", int(row["year"])] == int(
                row["population"]
            )
    statistics = {"All": "vehicle", "Light": "van", "Heavy": "goods_vehicle", "Cars": "car"}
    with (areas / "expected/traffic_by_authority.csv").open() as file:
        for row in csv.DictReader(file):
            key = (
                row["area_code"],
                f"{statistics[row['vehicle'].split()[0]]}_miles",
                int(row["year"]),
            )
            assert abs(figures[key] / 1e6 - float(row["million_vehicle_miles"])) < 0.051, key
