"""Resolving `--area` to a police force or local authority."""

import re
from dataclasses import dataclass
from difflib import get_close_matches

import duckdb

from road_casualties.errors import UserError
from road_casualties.export.content import fetch_rows

# A name that several types of area share resolves to the first type here.
AREA_TYPE_LABELS = {
    "local_authority": "local authority",
    "highway_authority": "highway authority",
    "police_force": "police force",
}


@dataclass(frozen=True)
class Area:
    """`name` is the area in the results, and `official_name` the same without "(part)"."""

    kind: str
    name: str
    official_name: str

    @property
    def full_name(self) -> str:
        return f"{self.official_name} ({AREA_TYPE_LABELS[self.kind]})"

    @property
    def is_partial(self) -> bool:
        return self.name != self.official_name


def _normalise_name(text: str) -> str:
    words = re.findall(r"[^\W_]+", text.casefold().replace("&", " and ").replace("'", ""))
    return " ".join(words).lstrip("0") or text


def _list_aliases(area: Area) -> set[str]:
    name = area.official_name
    aliases = [area.name, area.full_name, re.sub(r", (City|County) of$", "", name)]
    if area.kind == "police_force":
        aliases += [f"{name} police", f"{name} constabulary"]
    return set(map(_normalise_name, aliases))


def find_areas(connection: duckdb.DuckDBPyConnection, query: str) -> list[Area]:
    """Return every area in the results with the name or code `query`, the likeliest first."""
    rows = fetch_rows(connection.table("report.report_area_names").order("current_name"))
    rows.sort(key=lambda row: list(AREA_TYPE_LABELS).index(row["area_type"]))
    key = _normalise_name(query)
    matches = [row for row in rows if _normalise_name(row["spelling"]) == key]

    def to_areas(candidates: list[dict]) -> list[Area]:
        areas = (
            Area(r["area_type"], r["area"], r["current_name"]) for r in candidates if r["area"]
        )
        return list(dict.fromkeys(areas))

    areas = to_areas(rows)
    found = to_areas([row for row in matches if not row["is_abolished"]]) or [
        area for area in areas if key in _list_aliases(area)
    ]
    if len({area.official_name for area in found}) > 1:
        choices = "; ".join(area.full_name for area in found)
        raise UserError(f"'{query}' could be any of these. Give one in full: {choices}.")
    if found:
        return found
    if matches and all(row["is_abolished"] for row in matches):
        successor = matches[0]["current_name"]
        raise UserError(
            f"'{query}' is now part of {successor}, and results are on current boundaries. "
            f'Use --area "{successor}".'
        )
    if matches:
        raise UserError(
            f"This build has no collisions in '{query}'. Check that its input covers that area."
        )
    names = {_normalise_name(area.official_name): area.official_name for area in areas}
    similar = [name for name in names if key and key in name]
    similar += get_close_matches(key, names, 5, 0.7)
    advice = (
        f"Did you mean: {'; '.join(names[name] for name in list(dict.fromkeys(similar))[:6])}?"
        if similar
        else "An export without --area lists every area in its workbook."
    )
    raise UserError(f"No police force or local authority is called '{query}'. {advice}")
