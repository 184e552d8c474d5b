"""Reading ONS's boundaries of authorities, in TopoJSON."""

import json
from itertools import accumulate
from typing import Any

from road_casualties.errors import UserError
from road_casualties.inputs.containers import Entry, open_text

# ONS's names for its layers of lower-tier and upper-tier local authorities.
LAYERS = ("ltla", "utla")


def read_boundaries(entry: Entry) -> list[dict[str, Any]] | None:
    """Return one record per authority, or None if `entry` is not a JSON object.

    `rings` holds [longitude, latitude] positions. Neighbours share an element of `arcs`.
    """
    with open_text(entry) as stream:
        if not (start := stream.read(1024)).lstrip().startswith("{"):
            return None
        text = start + stream.read()
    try:
        topology = json.loads(text)
        arcs = [_decode_arc(arc, topology.get("transform")) for arc in topology["arcs"]]
        geometries = {
            geometry["properties"]["areacd"]: geometry
            for layer in LAYERS
            for geometry in topology["objects"][layer]["geometries"]
        }
        return [_create_record(code, geometry, arcs) for code, geometry in geometries.items()]
    except json.JSONDecodeError:
        raise UserError(f"{entry.name} is truncated or damaged. Download it again.") from None
    except LookupError, TypeError, ValueError:
        raise UserError(
            f"{entry.name} is not ONS's topo.json: TopoJSON with the layers ltla and utla, and "
            "the property areacd. Replace it with that file, or remove it."
        ) from None


def _decode_arc(arc: list[list[float]], transform: dict[str, Any] | None) -> list[list[float]]:
    """A topology with a `transform` holds each arc as quantized differences."""
    if transform is None:
        return [position[:2] for position in arc]
    axes = (
        [total * scale + offset for total in accumulate(position[axis] for position in arc)]
        for axis, (scale, offset) in enumerate(
            zip(transform["scale"], transform["translate"], strict=True)
        )
    )
    return [list(position) for position in zip(*axes, strict=True)]


def _create_record(
    area_code: str, geometry: dict[str, Any], arcs: list[list[list[float]]]
) -> dict[str, Any]:
    polygons = geometry["arcs"] if geometry["type"] == "MultiPolygon" else [geometry["arcs"]]
    rings = [ring for polygon in polygons for ring in polygon]
    return {
        "area_code": area_code,
        "statistic": "boundary",
        # A negative index is the ones' complement of an arc to reverse. Each arc's last position
        # is the first of the next.
        "rings": [
            [
                point
                for index in ring
                for point in (arcs[index] if index >= 0 else arcs[~index][::-1])[:-1]
            ]
            for ring in rings
        ],
        "arcs": sorted({max(index, ~index) for ring in rings for index in ring}),
    }
