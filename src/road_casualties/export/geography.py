"""The boundaries in a build, for the maps."""

from functools import cached_property

from road_casualties.export.maps import Point, Projection, Rings
from road_casualties.export.results import Results

BOUNDARY_CREDIT = "Boundaries: ONS. Contains OS data © Crown copyright and database right."
# The central meridian of the National Grid.
NATIONAL_PROJECTION = Projection(-2)


class Geography:
    """`level` is the type of authority that the subject's maps are drawn in."""

    def __init__(self, results: Results) -> None:
        self.results = results
        is_highway = results.subject.kind == "highway_authority"
        self.level = "highway_authority" if is_highway else "local_authority"
        self.names = {
            row[f"{self.level}_code"]: row[f"{self.level}_name"] for row in results.authorities
        }

    @cached_property
    def boundaries(self) -> dict[str, Rings]:
        """The rings of each current authority that has a boundary, by its code."""
        rows = self.results.read_view(
            "driving_for_work.area_statistics", "area_code", statistic="boundary"
        )
        return {
            code: rings
            for code, rings in rows.select("area_code, rings").fetchall()
            if code in self.names
        }

    @cached_property
    def subject_codes(self) -> list[str]:
        """The authorities with a boundary that make up the subject, if it is a whole area."""
        subject, code = self.results.subject, self.results.area_code
        if subject.kind == "total":
            codes = set(self.names) if code else set()
        elif subject.kind == "police_force":
            codes = set(self.results.authority_codes) if code else set()
        else:
            codes = {code} if code else set()
        return sorted(codes & self.boundaries.keys())

    def project(self, projection: Projection, codes: list[str]) -> list[list[Point]]:
        return [ring for code in codes for ring in projection.project_rings(self.boundaries[code])]
