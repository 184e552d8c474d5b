"""Regenerate `seeds/national/` from a build of DfT's national files.

python -m road_casualties.work.national DATABASE VERSION [SEED_DIRECTORY]
"""

import argparse
from pathlib import Path

import duckdb

from road_casualties.files import write_atomically

# The grid and the specification shares must agree with the models that read them.
QUERIES = {
    "national_work_model": """
        from (
            select * exclude (model_source) replace (
                round(standard_error, 10) as standard_error,
                list_transform(covariance, lambda x: printf('%.10g', x)::double) as covariance
            )
            from driving_for_work.work_model_terms
            union all by name
            select 'force_year' as part, police_force, collision_year, is_active_user
            from driving_for_work.work_other_use
            union all by name
            select 'adjustment_factor' as part, adjustment_group, other_vehicles, unknown_vehicles,
                adjustment_factor
            from work_adjustment_factors
        )
        select getvariable('version') as version, *
    """,
    "national_collisions": """
        select local_authority_code, collision_year, count(collision_id) as collisions
        from seeds.current_authorities
        cross join driving_for_work.work_years
        left join driving_for_work.work_collision_details
            using (local_authority_code, collision_year)
        group by all
    """,
    "national_casualty_flows": """
        select homes.police_force_area as home_force_area,
            forces.police_force_area as collision_force_area, count(*) as casualties
        from record_attributes.work_casualty_dimensions
        inner join driving_for_work.work_collision_details using (collision_id)
        inner join seeds.police_forces as forces using (police_force)
        inner join seeds.current_authorities as homes
            on home_local_authority_code = homes.local_authority_code
        where recorded_severity in (1, 2)
        group by all
    """,
    "national_specifications": """
        with collisions as (
            select police_force, make_date(collision_year, collision_month, 1) as month_start,
                max(specification) as specification,
                count(*) filter (journey_purpose_code in (1, 2, 3, 4, 7)) > 0 as has_known_purpose
            from staging.stg_vehicles
            inner join driving_for_work.work_collision_details using (collision_index)
            where collision_year >= 2024
            group by collision_id, police_force, month_start
            having count(*) filter (journey_purpose_code in (8, 9)) = 0
        )
        select police_force, month_start, has_known_purpose,
            round(avg((specification = 2024)::integer), 3) as share_under_2024
        from collisions group by all
    """,
    "national_other_shares": """
        select police_force, collision_year, collision_severity, adjustment_group,
            (collision_index, vehicle_reference) in (
                select (collision_index, vehicle_reference) from staging.stg_casualties
            ) as has_casualty,
            round(
                sum(if(recorded_purpose = 'other', model_probability, 0)) / sum(model_probability),
                4
            ) as other_share
        from driving_for_work.work_harmonised_vehicles
        inner join driving_for_work.work_model_scores using (collision_id, vehicle_reference)
        inner join (
            select collision_id, collision_index, collision_severity
            from driving_for_work.work_collision_details
        ) using (collision_id)
        inner join seeds.work_vehicle_types as types on listed_vehicle_type = types.vehicle_type
        where has_active_other and recorded_purpose in ('other', 'unknown') and not is_always_work
        group by all
    """,
    "authority_grid": """
        with counts as (
            select floor(latitude * 100)::integer as grid_row,
                floor(longitude * 100)::integer as grid_column, local_authority_code,
                count(*) as collisions
            from staging.stg_collisions
            inner join driving_for_work.work_collision_details using (collision_index)
            where latitude is not null and local_authority_code is not null
            group by all
        ),
        cells as (
            select grid_row, grid_column,
                arg_max(local_authority_code, (collisions, local_authority_code)) as code
            from counts group by all
        ),
        runs as (
            select *,
                row_number() over (partition by grid_row order by grid_column)
                - row_number() over (partition by grid_row, code order by grid_column) as run_index
            from cells
        )
        select grid_row, min(grid_column) as first_column, max(grid_column) as last_column,
            code as local_authority_code
        from runs group by grid_row, code, run_index
    """,
}
IS_SUITABLE = """
    select summary.model_source = 'input' and is_national
        and not summary.is_simulated
        and (select min(months) = 12 from driving_for_work.work_years)
        and not exists (from driving_for_work.work_journeys where is_specification_inferred)
    from work_training_summary as summary, driving_for_work.work_model_selection
"""


def write_national_seeds(database: Path, version: str, seed_directory: Path) -> None:
    """Write each seed, or exit if `database` is not a fit on DfT's own national files."""
    with duckdb.connect(database, read_only=True) as connection:
        if connection.sql(IS_SUITABLE).fetchall() != [(True,)]:
            raise SystemExit(
                f"{database} must be built from whole years of DfT's own files for Great Britain, "
                "with work_model_source: input."
            )
        connection.execute("set variable version = ?", [version])
        for name, query in QUERIES.items():
            with write_atomically(seed_directory / f"{name}.csv") as path:
                connection.sql(query).order("all").write_csv(str(path))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("database", type=Path)
    parser.add_argument("version", help="The label that results give for this model.")
    parser.add_argument("seed_directory", type=Path, nargs="?", default=Path("seeds/national"))
    arguments = parser.parse_args()
    write_national_seeds(arguments.database, arguments.version, arguments.seed_directory)


if __name__ == "__main__":
    main()
