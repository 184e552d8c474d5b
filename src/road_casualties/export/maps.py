"""Maps as inline SVG, in an equal-area (sinusoidal) projection whose unit is the kilometre."""

import math
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from markupsafe import Markup

type Point = tuple[float, float]
type Rings = Sequence[Sequence[Sequence[float]]]

KILOMETRES_PER_DEGREE = 111.2
WIDTH, MAXIMUM_HEIGHT, SCALE_BAR_HEIGHT = 640, 900, 34
# From light to dark. The last three are the Government Analysis Function's sequential palette.
COLOURS = ("#d9e9f7", "#a9cdee", "#6bace6", "#2073bc", "#12436d")
NO_DATA = "#eeeeec"
MARKER_RADIUS, LEADER_LENGTH = 13, 60


@dataclass(frozen=True)
class Projection:
    central_longitude: float

    def project(self, longitude: float, latitude: float) -> Point:
        east = (longitude - self.central_longitude) * math.cos(math.radians(latitude))
        return east * KILOMETRES_PER_DEGREE, latitude * KILOMETRES_PER_DEGREE

    def project_rings(self, rings: Rings) -> list[list[Point]]:
        return [[self.project(*position) for position in ring] for ring in rings]

    def get_sql(self) -> str:
        """Return `project` as the SQL columns `x` and `y`, from `longitude` and `latitude`."""
        east = f"(longitude - ({self.central_longitude})) * cos(radians(latitude))"
        return f"{east} * {KILOMETRES_PER_DEGREE} as x, latitude * {KILOMETRES_PER_DEGREE} as y"


@dataclass(frozen=True)
class Extent:
    west: float
    south: float
    east: float
    north: float

    @classmethod
    def from_points(cls, points: Iterable[Point]) -> Extent:
        xs, ys = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @property
    def size(self) -> float:
        return max(self.east - self.west, self.north - self.south)

    def expand(self, margin: float) -> Extent:
        return Extent(
            self.west - margin, self.south - margin, self.east + margin, self.north + margin
        )

    def contains(self, point: Point) -> bool:
        return self.west <= point[0] <= self.east and self.south <= point[1] <= self.north


@dataclass(frozen=True)
class ColourScale:
    """Classes that start at each of `breaks`, and one below the first."""

    breaks: Sequence[float]

    def get_colour(self, value: float) -> str:
        index = bisect_right(self.breaks, value)
        return COLOURS[round(index * (len(COLOURS) - 1) / max(len(self.breaks), 1))]

    def list_classes(self) -> list[tuple[str, str]]:
        """Return each class's colour and label."""
        if not self.breaks:
            return []
        return [
            (self.get_colour(-math.inf), f"Under {self.breaks[0]:,g}"),
            *(
                (self.get_colour(low), f"{low:,g} to under {high:,g}")
                for low, high in pairwise(self.breaks)
            ),
            (self.get_colour(self.breaks[-1]), f"{self.breaks[-1]:,g} or more"),
        ]


def create_colour_scale(values: Sequence[float], quantiles: Sequence[float]) -> ColourScale:
    """Break at `quantiles` of `values`, rounded to a whole number of two significant figures."""
    ordered = sorted(values)
    breaks = {round(float(f"{ordered[int(q * len(ordered))]:.2g}")) for q in quantiles}
    return ColourScale(sorted(breaks - {0}))


@dataclass
class Canvas:
    """Draws in kilometres. Each method appends to `elements`, above those already there."""

    extent: Extent
    width: int = WIDTH
    maximum_height: int = MAXIMUM_HEIGHT
    padding: int = 8
    elements: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        extent = self.extent
        self.scale = min(
            (self.width - 2 * self.padding) / (extent.east - extent.west),
            (self.maximum_height - 2 * self.padding) / (extent.north - extent.south),
        )
        self.height = round((extent.north - extent.south) * self.scale) + 2 * self.padding

    @classmethod
    def fill_frame(cls, extent: Extent) -> Canvas:
        """Return a canvas that shows `extent` and whatever else fits a frame of 4 by 3."""
        width, height = extent.east - extent.west, extent.north - extent.south
        across, up = max(0, height * 4 / 3 - width) / 2, max(0, width * 3 / 4 - height) / 2
        west, east = extent.west - across, extent.east + across
        return cls(Extent(west, extent.south - up, east, extent.north + up), padding=0)

    def to_pixels(self, point: Point) -> Point:
        centre = (self.extent.west + self.extent.east) / 2
        return (
            self.width / 2 + (point[0] - centre) * self.scale,
            self.padding + (self.extent.north - point[1]) * self.scale,
        )

    def add_polygons(
        self, rings: Iterable[Sequence[Point]], css_class: str, fill: str = "none", title: str = ""
    ) -> None:
        path = ""
        for ring in rings:
            # Half-pixel coordinates, without repeats, keep a national map small.
            rounded = ((round(2 * x), round(2 * y)) for x, y in map(self.to_pixels, ring))
            points = [point for point, _ in groupby(rounded)]
            if len(points) > 2:
                steps = (
                    f"{(b[0] - a[0]) / 2:g},{(b[1] - a[1]) / 2:g}" for a, b in pairwise(points)
                )
                path += f"M{points[0][0] / 2:g},{points[0][1] / 2:g}l{','.join(steps)}z"
        if path:
            tooltip = Markup("<title>{}</title>").format(title) if title else ""
            self.elements.append(
                f'<path class="{css_class}" fill="{fill}" d="{path}">{tooltip}</path>'
            )

    def add_dots(self, points: Iterable[Point]) -> None:
        pixels = sorted({(round(x), round(y)) for x, y in map(self.to_pixels, points)})
        steps = (f"m{b[0] - a[0]},{b[1] - a[1]}h0" for a, b in pairwise([(0, 0), *pixels]))
        if pixels:
            self.elements.append(f'<path class="dots" d="M0,0{"".join(steps)}"/>')

    def add_markers(self, points: Sequence[Point]) -> None:
        """Add a numbered disc with a line to each point, where it is furthest from the others."""
        targets = [self.to_pixels(point) for point in points]
        discs: list[Point] = []
        margin = 1.5 * MARKER_RADIUS
        for x, y in targets:
            candidates = [
                (x + LEADER_LENGTH * math.cos(angle), y + LEADER_LENGTH * math.sin(angle))
                for angle in (step * math.pi / 8 for step in range(-2, 14))
            ]
            others = [other for other in [*targets, *discs] if other != (x, y)]
            _, _, disc = max(
                (
                    margin < cx < self.width - margin and margin < cy < self.height - margin,
                    min((math.dist((cx, cy), other) for other in others), default=0),
                    (cx, cy),
                )
                for cx, cy in candidates
            )
            discs.append(disc)
            path = f"M{x:.1f},{y:.1f}L{disc[0]:.1f},{disc[1]:.1f}"
            self.elements.append(f'<path class="leader" d="{path}"/>')
        for number, disc in enumerate(discs, start=1):
            self._add_disc(*disc, number)

    def add_number(self, point: Point, number: int) -> None:
        """Add a numbered disc on `point`."""
        self._add_disc(*self.to_pixels(point), number)

    def _add_disc(self, x: float, y: float, number: int) -> None:
        self.elements.append(
            f'<g class="marker"><circle cx="{x:.1f}" cy="{y:.1f}" r="{MARKER_RADIUS}"/>'
            f'<text x="{x:.1f}" y="{y:.1f}" dy="0.35em">{number}</text></g>'
        )

    def add_inset(self, inset: Canvas, label: str) -> None:
        """Draw `inset` in the top right corner."""
        left, top = self.width - inset.width - 1, 170
        self.elements += [
            f'<svg x="{left}" y="{top}" width="{inset.width}" height="{inset.height}">',
            *inset.elements,
            f'</svg><rect class="frame" x="{left}" y="{top}" width="{inset.width}" '
            f'height="{inset.height}"/>',
            Markup('<text x="{}" y="{}">{}</text>').format(left, top - 8, label),
        ]

    def render(self) -> Markup:
        """Return the SVG element, with a scale bar of about a fifth of its width."""
        target = self.width / 5 / self.scale
        magnitude = 10 ** math.floor(math.log10(target))
        kilometres = max(step * magnitude for step in (1, 2, 5) if step * magnitude <= target)
        length, y = kilometres * self.scale, self.height + SCALE_BAR_HEIGHT - 10
        return Markup(
            f'<svg viewBox="0 0 {self.width} {self.height + SCALE_BAR_HEIGHT}">'
            f'<svg width="{self.width}" height="{self.height}">{"".join(self.elements)}</svg>'
            f'<path class="scale" d="M1,{y - 7}v7h{length:.1f}v-7"/>'
            f'<text x="{length + 9:.1f}" y="{y}">{kilometres:g} km</text></svg>'
        )


def get_centroid(rings: Sequence[Sequence[Point]]) -> Point:
    """Return the centroid of the ring with the largest area."""
    moments = []
    for ring in rings:
        edges = [(a, b, a[0] * b[1] - b[0] * a[1]) for a, b in pairwise([*ring, ring[0]])]
        if area := sum(cross for _, _, cross in edges):
            x, y = (
                sum((a[i] + b[i]) * cross for a, b, cross in edges) / (3 * area) for i in (0, 1)
            )
            moments.append((abs(area), (x, y)))
    return max(moments)[1] if moments else rings[0][0]
