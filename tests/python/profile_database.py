"""A copy of the demo's database with everything optional that a profile can show."""

import shutil

import duckdb
from area_inputs import TOPOLOGY, TRAFFIC

from road_casualties.areas.manifest import create_area_manifest

RESIDENTS = {"E08000019": 500_000, "E08000018": 250_000}
TITLE = "Roads & <b>work</b>"
RATE_MODELS = {
    "area_statistics": "driving_for_work",
    "work_rates": "main",
    "work_pooled_rates": "main",
    "work_area_comparisons": "main",
}
# January to June 2024 becomes provisional, and 2023 the headline year.
EDITS = f"""
    update work_estimates set has_part_year = true, is_provisional = true
    where collision_year = 2024;
    delete from collision_details where collision_year = 2024 and collision_month > 6;
    update settings.report_settings set report_title = '{TITLE}', report_publisher = '=A council';
    insert into work_revisions by name
    select
        area_type, area, area_code, collision_year, severity, estimate,
        estimate - 5 as previous_estimate, 7 as data_change, -2 as model_change
    from work_estimates
    where measure = 'casualties_by_collision' and breakdown = 'all' and collision_year = 2022;
"""


def create_profile_database(demo, directory):
    """Run the demo's compiled rate models on small area files, which is quicker than dbt."""
    (directory / "areas").mkdir()
    population = ["areacd,indicator,period,observation"] + [
        f"{code},Population count,{year}-06-30,{residents}"
        for code, residents in RESIDENTS.items()
        for year in range(2021, 2025)
    ]
    files = {
        "population.csv": "\n".join(population),
        "traffic.csv": TRAFFIC.replace("2024", "2023"),
        "topo.json": TOPOLOGY,
    }
    for name, text in files.items():
        (directory / "areas" / name).write_text(text)
    database = shutil.copy(demo.database, directory / demo.database.name)
    with duckdb.connect(database) as connection:
        connection.execute(EDITS)
        connection.register("manifest", create_area_manifest(directory))
        connection.execute("create or replace table staging.area_files as from manifest")
        for name, schema in RATE_MODELS.items():
            [path] = (demo.database.parent / "target/compiled").rglob(f"{name}.sql")
            connection.execute(f"create or replace table {schema}.{name} as {path.read_text()}")
    return database
