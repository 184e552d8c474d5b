"""Estimates for groups of casualties that `work_estimates` lacks, from the stored table macro."""

from duckdb import DuckDBPyRelation

from road_casualties.export.content import Column, ShareColumn, Table
from road_casualties.export.formatting import format_years
from road_casualties.export.results import Results
from road_casualties.export.sections.estimates import COUNT_COLUMNS

POOLED_YEAR_COUNT = 3
CASUALTY_KEY = "collision_index, vehicle_reference, casualty_reference"
NOTES = ["work", "estimates", "intervals"]


def estimate_casualties(
    results: Results, query: str, adjusted_ksi: bool = False
) -> DuckDBPyRelation:
    """Return one row per `category` of `query`, which selects that column and the casualty key."""
    estimates = results.connection.sql(f"""
        with selected as ({query})
        select *, estimate / nullif(records, 0) as share
        from estimate_work_casualties('selected', adjusted_ksi := {adjusted_ksi})
    """)
    # A relation runs again for each output that reads it, so this one is materialized.
    return results.connection.from_arrow(estimates.to_arrow_table())


class PooledCasualties:
    """The subject's casualties in the headline year and the two before, as `pooled_casualties`."""

    def __init__(self, results: Results) -> None:
        self.results = results
        earlier = set(range(results.year - POOLED_YEAR_COUNT + 1, results.year))
        self.years = sorted(earlier & set(results.years) - set(results.part_years) | {results.year})
        self.period = format_years(self.years) if len(self.years) > 1 else results.headline_period
        self.year_condition = f"collision_year in {self.years}"
        results.connection.execute(f"""
            create or replace temporary table pooled_casualties as
            select
                {CASUALTY_KEY}, collision_work_probability, age_band, age, collision_hour,
                road_class, road_name, speed_limit, latitude, longitude, local_authority,
                local_authority_code, home_local_authority_code
            from casualty_details
            where {self.year_condition} and {results.record_condition}
        """)

    def estimate(self, category: str, condition: str = "true") -> DuckDBPyRelation:
        """Return estimates by the SQL expression `category`, for the rows that meet `condition`."""
        query = f"select {CASUALTY_KEY}, {category} as category from pooled_casualties"
        return estimate_casualties(self.results, f"{query} where {condition}")

    def create_table(
        self, name: str, grouping: str, rows: DuckDBPyRelation, *labels: Column, note: str = ""
    ) -> Table:
        return self.results.create_table(
            name,
            f"Casualties in work-related collisions {grouping}, {self.results.subject_label}, "
            f"{self.period}{' together' * (len(self.years) > 1)}",
            rows,
            [
                *labels,
                *COUNT_COLUMNS,
                Column("records", "All reported"),
                ShareColumn("share", "Share of all reported"),
            ],
            [*NOTES, note] if note else NOTES,
        )
