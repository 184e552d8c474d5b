"""Read real STATS19 and postcode files through the dbt project's staging layer."""

import json
import os
import shutil
import subprocess
import sys
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from road_casualties.dbt_output import extract_user_message
from road_casualties.project import get_shipped_project

from .collision_context import COLLISION_CONTEXT_SQL
from .gazetteer import Gazetteer
from .real_postcodes import build_gazetteer
from .run import PathInput

FIRST_LINKAGE_YEAR = 2005
DATA_FILE_SUFFIXES = {".csv", ".tsv", ".txt", ".gz", ".parquet"}
STAGING_MODELS = [
    "stg_collisions",
    "stg_vehicles",
    "stg_casualties",
    "stg_casualty_homes",
    "stg_postcodes",
    "stg_lsoa_centres",
]
# The simulator represents a missing code as -1, as DfT's files do.
CREATE_VIEWS_SQL = """
    create temporary view collisions as
    select
        collision_index,
        collision_date::timestamp as collision_date,
        coalesce(columns(['collision_hour', 'police_force']), -1)::integer,
        latitude,
        longitude
    from staging.stg_collisions;

    create temporary view vehicles as
    select collision_index, vehicle_reference, coalesce(vehicle_type, -1)::integer as vehicle_type
    from staging.stg_vehicles;

    create temporary view casualties as
    select
        collision_index,
        coalesce(columns([
            'vehicle_reference', 'casualty_reference', 'casualty_class', 'sex_of_casualty',
            'age_of_casualty', 'casualty_severity', 'casualty_type'
        ]), -1)::integer,
        lsoa_of_casualty,
        -- DfT derives all three from the postcode, so they show whose postcode was missing.
        lsoa_of_casualty is null
            and casualty_home_area_type is null
            and casualty_imd_decile is null as lacks_home
    from staging.stg_casualties;
"""
HAS_ADDRESSES_SQL = """
    select exists (from staging.stg_casualty_homes)
        or exists (from staging.stg_casualties where postcode is not null)
"""


class StagedInputs:
    """Real records from `first_year` on, which are staged on first use and then held in memory."""

    def __init__(
        self,
        source: PathInput,
        postcodes: PathInput,
        *,
        lsoa_centres: PathInput | None = None,
        first_year: int = FIRST_LINKAGE_YEAR,
    ) -> None:
        source = Path(source)
        self.stats19_directory = source / "stats19" if (source / "stats19").is_dir() else source
        self.lookup_paths = [Path(path) for path in (postcodes, lsoa_centres) if path]
        self.paths = [self.stats19_directory, *self.lookup_paths]
        self.has_lsoa_centres = bool(lsoa_centres)
        self.first_year = first_year

    @property
    def gazetteer(self) -> Gazetteer:
        return self._records[1]

    def get_years(self) -> list[int]:
        return sorted(pc.year(self._records[0]["collision_date"]).unique().to_pylist())

    def get_casualties(self, year: int) -> pd.DataFrame:
        """Return the casualties of `year` with their collision context, in key order."""
        casualties = self._records[0]
        return casualties.filter(pc.equal(pc.year(casualties["collision_date"]), year)).to_pandas()

    def copy_stats19_files(self, destination: Path) -> None:
        """Copy the data files, except lookups that are stored in the same directory."""
        destination.mkdir(parents=True)
        lookups = [path.resolve() for path in self.lookup_paths]
        for path in self.stats19_directory.rglob("*"):
            is_lookup = any(map(path.resolve().is_relative_to, lookups))
            if path.is_file() and path.suffix.lower() in DATA_FILE_SUFFIXES and not is_lookup:
                copy = destination / path.relative_to(self.stats19_directory)
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, copy)

    @cached_property
    def _records(self) -> tuple[pa.Table, Gazetteer]:
        with TemporaryDirectory() as temporary_directory:
            input_directory = Path(temporary_directory, "inputs")
            self.copy_stats19_files(input_directory / "stats19")
            for name, path in zip(["lookup", "centres"], self.lookup_paths, strict=False):
                (input_directory / "postcodes" / name).mkdir(parents=True)
                path.copy_into(input_directory / "postcodes" / name)
            database = _run_staging_models(input_directory, self.first_year)
            with duckdb.connect(database, read_only=True) as connection:
                if connection.sql(HAS_ADDRESSES_SQL).fetchall() == [(True,)]:
                    raise ValueError(
                        f"{self.stats19_directory} already has casualties' addresses. "
                        "Plant admissions on DfT's open files."
                    )
                connection.execute(CREATE_VIEWS_SQL)
                casualties = connection.sql(COLLISION_CONTEXT_SQL).to_arrow_table()
                return casualties, build_gazetteer(connection, self.has_lsoa_centres)


def _run_staging_models(input_directory: Path, first_year: int) -> Path:
    """Build a database beside `input_directory`, and return its path.

    dbt runs in a subprocess, because it keeps its connection and changes process-wide state.
    """
    working_directory = input_directory.parent
    database = working_directory / "staged_inputs.duckdb"
    variables = {"input_always_read_postcodes": True, "work_first_year": first_year}
    command = [sys.executable, "-c", "from dbt.cli.main import cli; cli()", "--quiet", "build"]
    command += ["--select", *(f"+{name}" for name in STAGING_MODELS)]
    command += ["--exclude-resource-type", "unit_test", "--vars", json.dumps(variables)]
    environment = {name: value for name, value in os.environ.items() if name[:4] != "DBT_"} | {
        "ROAD_CASUALTIES_DATA": str(input_directory),
        "ROAD_CASUALTIES_DB": str(database),
        "DBT_PROJECT_DIR": str(get_shipped_project()),
        "DBT_PROFILES_DIR": str(get_shipped_project()),
        "DBT_TARGET_PATH": str(working_directory / "target"),
        "DBT_LOG_PATH": str(working_directory / "logs"),
        "DBT_USE_COLORS": "false",
        "DBT_SEND_ANONYMOUS_USAGE_STATS": "false",
    }
    result = subprocess.run(command, env=environment, capture_output=True, text=True)
    if result.returncode:
        message = _read_user_message(working_directory / "target" / "run_results.json")
        raise ValueError(message or f"dbt build failed:\n{result.stdout}{result.stderr}")
    return database


def _read_user_message(path: Path) -> str | None:
    """Return the first user error in a run_results.json, which a failed parse does not write."""
    results = json.loads(path.read_text("utf-8"))["results"] if path.exists() else []
    messages = (extract_user_message(result["message"] or "") for result in results)
    return next(filter(None, messages), None)
