"""From CSV files to both published methods' record-level results: dbt against a script."""

import sys
from pathlib import Path

import duckdb

from benchmarks.processes import ResourceUsage, get_database_path, time_command, time_dbt

DIFFERENCES_SQL = """
    select
        (
            select max(abs(coalesce(ours.work_probability - theirs.work_probability, 1)))
            from work_vehicles as ours
            full join their_work_vehicles as theirs using (collision_index, vehicle_reference)
        ),
        (
            select max(abs(coalesce(
                ours.collision_work_probability - theirs.collision_work_probability, 1
            )))
            from work_casualties as ours
            full join their_work_casualties as theirs
                using (collision_index, vehicle_reference, casualty_reference)
        ),
        (
            select count(*)
            from admission_links as ours
            full join their_admission_links as theirs on ours.admission_id = theirs.epikey
            where ours.admission_id is null or theirs.epikey is null or (
                ours.outcome <> 'outside_police_dates'
                and (ours.collision_index, ours.vehicle_reference, ours.casualty_reference)
                is distinct from
                (theirs.collision_index, theirs.vehicle_reference, theirs.casualty_reference)
            )
        )
"""


def compare_with_script(
    input_directory: Path, directory: Path
) -> tuple[ResourceUsage, ResourceUsage]:
    """Return the resource usage of dbt and of the script. Raise if their results differ."""
    # As for a user's second run, Python has its bytecode and dbt its parsed project.
    time_dbt(input_directory, directory, "parse")
    get_database_path(directory).unlink(missing_ok=True)
    ours = time_dbt(input_directory, directory, "build", "--selector", "records")
    script = time_command(
        sys.executable, "-m", "benchmarks.script_peer", input_directory, directory / "script"
    )
    with duckdb.connect(get_database_path(directory), read_only=True) as connection:
        for path in (directory / "script").glob("*.parquet"):
            connection.register(f"their_{path.stem}", connection.read_parquet(str(path)))
        [(vehicles, casualties, links)] = connection.execute(DIFFERENCES_SQL).fetchall()
    if max(vehicles, casualties) > 1e-4 or links:
        raise AssertionError(
            f"The script differs: {links} links, and probabilities by up to "
            f"{max(vehicles, casualties):.1e}"
        )
    return ours, script
