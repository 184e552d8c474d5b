"""The report: one HTML page, with no script and nothing to fetch."""

from itertools import count

import jinja2
from markupsafe import Markup

from road_casualties.export import charts
from road_casualties.export.content import Figure, Map, Table
from road_casualties.export.release import Release


def _render_svg(figure: Figure, width: int) -> Markup:
    # Vega escapes the text that it draws.
    return Markup(charts.to_svg(figure.draw, width))


def render_report(release: Release) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("road_casualties.export"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(svg=_render_svg)
    environment.tests.update(
        figure=lambda block: isinstance(block, Figure),
        map=lambda block: isinstance(block, Map),
        table=lambda block: isinstance(block, Table),
    )
    environment.globals.update(widths={"wide": charts.WIDE, "narrow": charts.NARROW})
    return environment.get_template("report.html").render(
        release=release, next_figure=count(1).__next__
    )
