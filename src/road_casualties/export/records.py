"""Record-level files for BI and GIS tools, from the fields of DfT's open data only."""

import json
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from duckdb import DuckDBPyRelation

from road_casualties.export.release import DataFile
from road_casualties.export.results import POLICE, Results

BATCH_ROWS = 20_000
# These are allowlists, so that a column that is added to a table is not exported unreviewed.
COLLISION_COLUMNS = """
    collision_severity, collision_year, collision_month, collision_date, day_of_week,
    collision_hour, latitude, longitude, road_class, road_number, road_name, road_type, speed_limit,
    urban_or_rural, light_conditions, lsoa, police_force, police_force_name, country,
    local_authority, local_authority_code, highway_authority, highway_authority_code,
    is_provisional, is_simulated
"""
KEYS_AND_COLUMNS = {
    "collision_details": ("collision_index", "work_probability"),
    "vehicle_details": (
        "collision_index, vehicle_reference",
        """
        vehicle_type, vehicle_group, driver_age, driver_age_band, driver_sex,
        driver_deprivation_decile, journey_purpose, is_modelled, work_probability,
        force_neutral_probability, collision_work_probability
        """,
    ),
    "casualty_details": (
        "collision_index, vehicle_reference, casualty_reference",
        """
        severity, adjusted_ksi_probability, casualty_class, road_user, age, age_band, sex,
        home_local_authority, home_local_authority_code, home_area_type, deprivation_decile,
        vehicle_group, vehicle_work_probability, collision_work_probability
        """,
    ),
}


def write_parquet(rows: DuckDBPyRelation, path: Path) -> None:
    rows.write_parquet(str(path), compression="snappy")


def write_geojson(rows: DuckDBPyRelation, path: Path) -> None:
    """Write an RFC 7946 FeatureCollection. A record with no position has a null geometry."""
    properties = ", ".join(f"{name} := {name}" for name in rows.columns)
    features = rows.select(f"""
        json_object(
            'type', 'Feature',
            'geometry', if(
                longitude is null or latitude is null,
                null,
                {{'type': 'Point', 'coordinates': [round(longitude, 6), round(latitude, 6)]}}
            ),
            'properties', struct_pack({properties})
        )
    """)
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.write(f'{{"type":"FeatureCollection","name":{json.dumps(path.stem)},"features":[')
        separator = "\n"
        for batch in features.to_arrow_reader(BATCH_ROWS):
            file.write(separator + ",\n".join(batch.column(0).to_pylist()))
            separator = ",\n"
        file.write("\n]}\n")


WRITERS = {"parquet": write_parquet, "geojson": write_geojson}


def list_record_files(results: Results, formats: Sequence[str]) -> list[DataFile]:
    """Return a file of the subject's records for each table, in each of `formats`."""
    return [
        DataFile(
            f"records/{name}.{file_format}",
            f"One row per {name.removesuffix('_details')}, {results.subject_label}",
            "Source: SIMULATED data." if results.is_simulated else f"Source: {POLICE}.",
            partial(
                WRITERS[file_format],
                results.read_view(name)
                .filter(results.record_condition)
                .select(f"{key}, {columns}, {COLLISION_COLUMNS}")
                .order(key),
            ),
            results.is_simulated,
        )
        for file_format in dict.fromkeys(formats)
        for name, (key, columns) in KEYS_AND_COLUMNS.items()
    ]
