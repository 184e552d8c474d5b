"""A finished build, opened for reading, and the area and years that the export is about."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import duckdb
from duckdb import ColumnExpression, ConstantExpression, DuckDBPyRelation

from road_casualties.export.areas import Area, find_areas
from road_casualties.export.content import Column, Table
from road_casualties.export.coverage import describe_coverage, format_police_areas
from road_casualties.export.formatting import Row, format_years
from road_casualties.relations import fetch_rows, quote_literal

POLICE = "STATS19 police records (Department for Transport); estimates by road-casualties"
HOSPITAL = "Hospital records linked to STATS19 police records by road-casualties"
CASUALTIES = "casualties_by_collision"


class Results:
    def __init__(self, connection: duckdb.DuckDBPyConnection, area: str | None) -> None:
        self.connection = connection
        found = [] if area is None else find_areas(connection, area)
        self.area, self.namesakes = next(iter(found), None), found[1:]
        self._unit_areas = fetch_rows(self.read_view("driving_for_work.work_unit_areas"))
        total = next(row for row in self._unit_areas if row["area_type"] == "total")
        self.total_area: str = total["area"]
        self.is_national: bool = not total["is_partial"]
        self.subject = self.area or Area("total", self.total_area, self.total_area)
        self.name = self.subject.name
        [self.training] = fetch_rows(self.read_view("work_training_summary"))
        self.is_simulated: bool = self.training["is_simulated"]

    def read_view(
        self, name: str, order: str | None = None, /, **filters: object
    ) -> DuckDBPyRelation:
        """Return the rows of `name` in which each column equals, or is in, its filter's value."""
        relation = self.connection.table(name)
        for column, value in filters.items():
            values = value if isinstance(value, list | tuple) else [value]
            relation = relation.filter(
                ColumnExpression(column).isin(*map(ConstantExpression, values))
            )
        return relation.order(order) if order else relation

    def get_area_filters(self, with_total: bool = False) -> dict[str, Any]:
        """Return the filters that select the subject, and the total if `with_total`."""
        if with_total:
            return {"area_type": [self.subject.kind, "total"], "area": [self.name, self.total_area]}
        return {"area_type": self.subject.kind, "area": self.name}

    def create_table(
        self,
        name: str,
        title: str,
        relation: DuckDBPyRelation,
        columns: Sequence[Column] = (),
        notes: Sequence[str] = (),
        from_hes: bool = False,
    ) -> Table:
        origin = HOSPITAL if from_hes else POLICE
        is_simulated = self.is_linkage_simulated if from_hes else self.is_simulated
        return Table(name, title, relation, columns, notes, origin, is_simulated)

    @cached_property
    def is_linkage_simulated(self) -> bool:
        return bool(fetch_rows(self.read_view("publication_run_record", is_simulated=True)))

    @cached_property
    def run_record(self) -> dict[str, str]:
        rows = fetch_rows(self.read_view("publication_run_record"))
        return {row["item"]: row["value"] for row in rows}

    @cached_property
    def has_hes(self) -> bool:
        kinds = ["hes_episodes", "health_records"]
        return bool(fetch_rows(self.read_view("publication_input_files", kind=kinds)))

    @cached_property
    def casualty_totals(self) -> list[Row]:
        """The subject's casualties by year and severity."""
        filters = self.get_area_filters() | {"measure": CASUALTIES, "breakdown": "all"}
        return fetch_rows(self.read_view("report.report_estimates", "collision_year", **filters))

    @cached_property
    def years(self) -> list[int]:
        return sorted({row["collision_year"] for row in self.casualty_totals if row["records"]})

    def get_years(self, severity: str) -> list[int]:
        return [
            row["collision_year"] for row in self.casualty_totals if row["severity"] == severity
        ]

    @cached_property
    def provisional_years(self) -> list[int]:
        rows = self.casualty_totals
        return sorted({row["collision_year"] for row in rows if row["is_provisional"]})

    @property
    def provisional(self) -> str | None:
        """The warning that every output carries, if any year is provisional."""
        if not self.provisional_years:
            return None
        return (
            f"Police records for {format_years(self.provisional_years)} are provisional. Some may "
            "be missing or unchecked, and DfT will revise them."
        )

    @cached_property
    def report_settings(self) -> Row:
        return fetch_rows(self.read_view("settings.report_settings"))[0]

    @property
    def report_details(self) -> dict[str, str]:
        """The publisher, date and contact that are set, by label."""
        names = {
            "Publisher": "report_publisher",
            "Date": "report_date",
            "Contact": "report_contact",
        }
        return {
            label: text for label, name in names.items() if (text := self.report_settings[name])
        }

    @cached_property
    def _subject_units(self) -> list[Row]:
        key = (self.subject.kind, self.name)
        return [row for row in self._unit_areas if (row["area_type"], row["area"]) == key]

    @property
    def area_code(self) -> str | None:
        """The subject's ONS code. A part of an area has none."""
        return self._subject_units[0]["area_code"]

    @property
    def record_condition(self) -> str:
        """A SQL condition that selects the subject's rows of the `*_details` tables."""
        if not self.area:
            return "true"
        column = "police_force" if self.area.kind == "police_force" else f"{self.area.kind}_code"
        return f"{column} = {quote_literal(self._subject_units[0]['area_key'])}"

    @cached_property
    def authorities(self) -> list[Row]:
        return fetch_rows(self.read_view("seeds.current_authorities"))

    @property
    def authority_codes(self) -> list[str]:
        """The local authorities that make up the area in `--area`."""
        kind, key = self.subject.kind, self._subject_units[0]["area_key"]
        column = f"{kind}_code"
        if kind == "police_force":
            [force] = fetch_rows(self.read_view("seeds.police_forces", police_force=int(key)))
            is_former = any(row["former_police_force"] == int(key) for row in self.authorities)
            column = "former_police_force" if is_former else "police_force_area"
            key = int(key) if is_former else force["police_force_area"]
        return [row["local_authority_code"] for row in self.authorities if row[column] == key]

    @cached_property
    def part_years(self) -> list[int]:
        rows = self.casualty_totals
        return sorted({row["collision_year"] for row in rows if row["has_part_year"]})

    @property
    def year(self) -> int:
        """The year of the headline figures: the latest whole one, if there is one."""
        return max(set(self.years) - set(self.part_years) or self.years)

    @property
    def headline_period(self) -> str:
        period = f"part of {self.year}" if self.year in self.part_years else str(self.year)
        return f"{period} (provisional)" if self.year in self.provisional_years else period

    @property
    def period(self) -> str:
        return format_years(sorted({row["collision_year"] for row in self.casualty_totals}))

    @cached_property
    def fitted_years(self) -> str:
        levels = fetch_rows(self.read_view("work_model_levels", predictor="collision_year"))
        return format_years(sorted(row["level"] for row in levels if row["training_records"]))

    @cached_property
    def total_label(self) -> str:
        """The whole input, to follow the word "in"."""
        if self.has_coverage_change("total", self.total_area):
            return "the areas covered"
        return describe_coverage(self._unit_areas)

    @property
    def subject_label(self) -> str:
        """The subject, to follow the word "in"."""
        if not self.area:
            return self.total_label
        name = self.area.official_name
        label = format_police_areas([name]) if self.area.kind == "police_force" else name
        return f"part of {label}" if self.area.is_partial else label

    @property
    def scope(self) -> str:
        """The areas that a table covers, for its title."""
        return " and ".join(dict.fromkeys([self.subject_label, self.total_label]))

    @cached_property
    def ksi(self) -> str:
        """Adjusted counts compare across years and forces, so they lead if `year` has them."""
        return "ksi_adjusted" if self.year in self.get_years("ksi_adjusted") else "ksi"

    @property
    def headline_severities(self) -> list[str]:
        return ["killed", self.ksi, "all"]

    def has_coverage_change(self, area_type: str, area: str) -> bool:
        """Whether the input holds different parts of the area in the years that have records."""
        periods = self.read_view(
            "driving_for_work.work_area_periods", area_type=area_type, area=area
        )
        return any(
            row["collision_year"] and (row["has_fewer_forces"] or row["has_fewer_authorities"])
            for row in fetch_rows(periods)
        )
