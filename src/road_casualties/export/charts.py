"""Charts in the Government Analysis Function's style, drawn to SVG while exporting.

Each takes rows with fixed field names, and the width in pixels that it must fit.
"""

import re
import textwrap
from collections.abc import Callable, Sequence
from typing import Any

import altair as alt
import vl_convert
from altair.utils.schemapi import debug_mode

from road_casualties.export.content import SUPPRESSED
from road_casualties.export.formatting import Row, group_consecutive_years

DARK_BLUE, LIGHT_BLUE, TURQUOISE, ORANGE = "#12436D", "#6BACE6", "#28A197", "#F46A25"
GREY, GRID, TEXT = "#8C8C8C", "#D9D9D9", "#3D3D3D"
PALETTE = [DARK_BLUE, ORANGE, TURQUOISE]
WIDE, NARROW = 720, 340
FONT = "Arial, Liberation Sans, Helvetica, sans-serif"
LABELS = {"labelFontSize": 13, "labelColor": TEXT}
STYLE = {
    "font": FONT,
    "aria": False,
    "view": {"stroke": None},
    "axis": LABELS
    | {
        "domain": False,
        "ticks": False,
        "labelPadding": 8,
        "gridColor": GRID,
        "titleColor": TEXT,
        "titleFontSize": 13,
        "titleFontWeight": "normal",
        "titlePadding": 10,
    },
    # Axis titles are never rotated.
    "axisY": {"titleAngle": 0, "titleAlign": "left", "titleX": 0, "titleY": -14},
    "legend": LABELS | {"orient": "top", "title": None, "labelLimit": 300, "symbolOpacity": 1},
    "text": {"fontSize": 13, "color": TEXT},
}


def to_svg(draw: Callable[[int], Any], width: int) -> str:
    # Altair otherwise validates each object against Vega-Lite's schema as it is created.
    with debug_mode(False):
        chart = draw(width)
    spec = chart.to_dict(validate=False) | {
        "config": STYLE,
        "width": width,
        "autosize": {"type": "fit-x", "contains": "padding"},
        "padding": {"left": 1, "right": 6, "top": 6, "bottom": 4},
    }
    svg = vl_convert.vegalite_to_svg(spec, allowed_base_urls=[])
    # Fewer digits make a smaller page, with no long runs that look like record keys.
    return re.sub(
        r' (?:d|transform|x2|y2)="[^"]*"', lambda m: re.sub(r"(\.\d\d)\d+", r"\1", m[0]), svg
    )


def format_alt_text(rows: Sequence[Row]) -> str:
    """A chart's labels and values, for its text alternative."""
    is_paired = len({row["label"] for row in rows}) < len(rows)
    return "; ".join(
        f"{row['label']}{', ' + row['series'] if is_paired else ''}: "
        + row["text"].replace("*", " (low reliability)").replace(SUPPRESSED, "suppressed")
        for row in rows
    )


def _create_chart(rows: Sequence[Row]) -> alt.Chart:
    values = [{k: float(v) if hasattr(v, "quantize") else v for k, v in r.items()} for r in rows]
    return alt.Chart({"values": values})


def _encode_colour(
    rows: Sequence[Row], width: int, colours: Sequence[str] = PALETTE, gap: int = 14
) -> alt.Color:
    series = list(dict.fromkeys(row["series"] for row in rows))
    legend = alt.Legend(direction="vertical" if width < WIDE else "horizontal", offset=gap)
    return alt.Color(
        "series:N",
        scale=alt.Scale(domain=series, range=list(colours)),
        legend=legend if len(series) > 1 else None,
    )


def _create_value_axis(title: str | None, is_share: bool, width: int) -> alt.Axis:
    return alt.Axis(
        title=textwrap.wrap(title, width // 11) if title and width < WIDE else title,
        format="~%" if is_share else ",~f",
        tickCount=3 if width < WIDE else 6,
        tickMinStep=0.001 if is_share else 1,
        labelFlush=False,
    )


def _wrap_labels(rows: Sequence[Row], width: int) -> list[Row]:
    line_length = 17 if width < WIDE else 28
    return [
        row | {"label": "\n".join(textwrap.wrap(row["label"], line_length, break_long_words=False))}
        for row in rows
    ]


def _create_category_chart(rows: Sequence[Row], width: int, step: int, gap: float) -> alt.Chart:
    """One band per label, in the order given. Rows that share a label sit side by side."""
    rows = _wrap_labels(rows, width)
    labels = list(dict.fromkeys(row["label"] for row in rows))
    series = list(dict.fromkeys(row["series"] for row in rows))
    lines = "split(datum.label, '\\n')"
    axis = alt.Axis(
        title=None,
        labelExpr=lines,
        labelLimit=width // 2,
        labelLineHeight=14,
        labelOffset=alt.ExprRef(f"-7 * (length({lines}) - 1)"),
    )
    scale = alt.Scale(type="band", domain=labels, paddingInner=gap, paddingOuter=gap / 2 + 0.2)
    chart = _create_chart(rows).encode(y=alt.Y("label:N", scale=scale, axis=axis))
    if len(labels) < len(rows):
        chart = chart.encode(yOffset=alt.YOffset("series:N", scale=alt.Scale(domain=series)))
        step = step * len(series) - 4
    label_height = max(14 * label.count("\n") + 22 for label in labels)
    return chart.properties(height=len(labels) * max(step, label_height) + 10)


def draw_bars(rows: Sequence[Row], title: str, is_share: bool, width: int) -> Any:
    """Labelled bars: `label`, `series`, `value`, `text`, and `start` if that is not zero."""
    rows = [{"start": 0, "end": max(r["value"] or 0, r.get("start", 0))} | r for r in rows]
    maximum = max(float(row["end"]) for row in rows) or 1
    label_share = (7 * max(len(row["text"]) for row in rows) + 8) / (width * 0.6)
    scale = alt.Scale(domain=[0, maximum / (1 - label_share)], nice=False)
    base = _create_category_chart(rows, width, 32, 0.3)
    x = alt.X("value:Q", axis=_create_value_axis(title, is_share, width), scale=scale)
    return alt.layer(
        base.mark_bar().encode(x=x, x2="start:Q", color=_encode_colour(rows, width)),
        base.mark_text(align="left", dx=5).encode(x="end:Q", text="text:N"),
    )


def draw_intervals(rows: Sequence[Row], title: str, is_share: bool, width: int) -> Any:
    """A dot and its interval: `label`, `series`, `value`, `lower`, `upper`, `text`."""
    series = list(dict.fromkeys(row["series"] for row in rows))
    rows = [row | {"is_first": row["series"] == series[0]} for row in rows]
    base = _create_category_chart(rows, width, 38, 0.62)
    colour = _encode_colour(rows, width)
    shape = alt.Shape(
        "series:N",
        scale=alt.Scale(domain=series, range=["circle", "square"]),
        legend=alt.Undefined if len(series) > 1 else None,
    )
    x = alt.X("value:Q", axis=_create_value_axis(title, is_share, width))
    return alt.layer(
        base.mark_point(filled=True, size=90, opacity=1).encode(x=x, color=colour, shape=shape),
        base.mark_rule(strokeWidth=2).encode(x="lower:Q", x2="upper:Q", color=colour),
        # Of a pair, one label goes above and the other below.
        base.mark_text(dy=alt.ExprRef("datum.is_first ? -13 : 15")).encode(
            x="value:Q", text="text:N"
        ),
    )


def draw_comparison(rows: Sequence[Row], title: str, width: int) -> Any:
    """The fields of `draw_intervals`, against a line at the first row's value."""
    series = list(dict.fromkeys(row["series"] for row in rows))
    base = _create_category_chart(rows, width, 28, 0.3)
    colour = _encode_colour(rows, width, [ORANGE, TEXT, DARK_BLUE, TURQUOISE])
    shapes = alt.Scale(domain=series, range=["circle", "diamond", "square", "triangle-up"])
    scale = alt.Scale(domain=[0, max(r["upper"] for r in rows) * (1 + 75 / width)], nice=False)
    x = alt.X("value:Q", axis=_create_value_axis(title, False, width), scale=scale)
    return alt.layer(
        base.mark_point(filled=True, size=90, opacity=1).encode(
            x=x, color=colour, shape=alt.Shape("series:N", scale=shapes)
        ),
        _create_chart(rows[:1]).mark_rule(color=ORANGE, strokeDash=[4, 4]).encode(x="value:Q"),
        base.mark_rule(strokeWidth=2).encode(x="lower:Q", x2="upper:Q", color=colour),
        base.mark_text(align="left", dx=6).encode(x="upper:Q", text="text:N"),
    )


def draw_hours(rows: Sequence[Row], title: str, width: int) -> Any:
    """A column for each hour of the day, with its interval: `hour`, `value`, `lower`, `upper`."""
    marks = [
        row | {"start": row["hour"] + 0.08, "middle": row["hour"] + 0.5, "end": row["hour"] + 0.92}
        for row in rows
    ]
    axis = alt.Axis(
        title="Time of day",
        values=list(range(0, 25, 3 if width == WIDE else 6)),
        labelExpr="['midnight', datum.value + 'am', 'noon', datum.value - 12 + 'pm']"
        "[2 * floor(datum.value % 24 / 12) + (datum.value % 12 > 0)]",
        grid=False,
        domain=True,
        ticks=True,
    )
    base = _create_chart(marks)
    return alt.layer(
        base.mark_rect(color=LIGHT_BLUE).encode(
            x=alt.X("start:Q", axis=axis, scale=alt.Scale(domain=[0, 24], nice=False)),
            x2="end:Q",
            y=alt.Y("value:Q", axis=_create_value_axis(title, False, WIDE)),
            y2=alt.datum(0),
        ),
        base.mark_rule(color=DARK_BLUE, strokeWidth=1.5).encode(
            x="middle:Q", y="lower:Q", y2="upper:Q"
        ),
    ).properties(height=240)


def draw_ranked_bars(rows: Sequence[Row], title: str, width: int) -> Any:
    """Many thin bars of shares: `label`, `series`, `value`, `colour` (from 0) and `is_marked`."""
    marked = [index for index, row in enumerate(rows) if row["is_marked"]]
    axis = alt.Axis(
        title=None,
        labelFontSize=12,
        labelLimit=width // 2,
        labelFontWeight=alt.ExprRef(
            f"indexof({marked}, round(datum.index * {len(rows) - 1})) >= 0 ? 'bold' : 'normal'"
        ),
    )
    sorted_rows = sorted(rows, key=lambda row: row["colour"])
    used = [PALETTE[index] for index in dict.fromkeys(row["colour"] for row in sorted_rows)]
    colours = _encode_colour(sorted_rows, width, used)
    return (
        _create_chart(rows)
        .mark_bar()
        .encode(
            x=alt.X("value:Q", axis=_create_value_axis(title, True, width)),
            y=alt.Y("label:N", sort=None, axis=axis, scale=alt.Scale(paddingInner=0.25)),
            color=colours,
        )
        .properties(height=len(rows) * (15 if len(rows) > 12 else 28))
    )


def draw_trend(rows: Sequence[Row], title: str, is_share: bool, width: int) -> Any:
    """Lines with shaded intervals, broken at missing years: `year`, `series`, `value`, limits."""
    marked: list[Row] = []
    for name in dict.fromkeys(row["series"] for row in rows):
        by_year = {row["year"]: row for row in rows if row["series"] == name}
        dash = [6, 4] if marked else [1, 0]
        for run in group_consecutive_years(sorted(by_year)):
            marked += [
                by_year[year] | {"run": run[0], "is_isolated": len(run) == 1, "dash": dash}
                for year in run
            ]
    years = list(range(min(r["year"] for r in rows), max(r["year"] for r in rows) + 1))
    step = -(-len(years) // (width // 60))
    x = alt.X(
        "year:Q",
        scale=alt.Scale(domain=[years[0] - 0.3, years[-1] + 0.3], nice=False),
        axis=alt.Axis(title=None, values=years[::-step], format="d", grid=False, domain=True),
    )
    base = _create_chart(marked).encode(
        x=x, color=_encode_colour(rows, width, gap=40), detail="run:N"
    )
    y = alt.Y("value:Q", axis=_create_value_axis(title, is_share, WIDE))
    return alt.layer(
        base.mark_point(filled=True, size=45, opacity=1).encode(y=y),
        base.mark_area(opacity=0.18).encode(y="lower:Q", y2="upper:Q"),
        base.mark_rule().encode(y="lower:Q", y2="upper:Q").transform_filter("datum.is_isolated"),
        base.mark_line(strokeWidth=2.5, strokeDash=alt.ExprRef("datum.dash")).encode(y="value:Q"),
    ).properties(height=260)


def draw_calibration(rows: Sequence[Row], width: int) -> Any:
    """Points against the line on which they would agree: `predicted`, `observed`."""
    unit = alt.Scale(domain=[0, 1])
    x = alt.X("predicted:Q", scale=unit, axis=_create_value_axis("Predicted share", True, width))
    y = alt.Y("observed:Q", scale=unit, axis=_create_value_axis("Recorded share", True, WIDE))
    diagonal = _create_chart([{"predicted": end, "observed": end} for end in (0, 1)])
    return alt.layer(
        diagonal.mark_line(color=GREY, strokeDash=[5, 4], strokeWidth=1.5).encode(x=x, y=y),
        _create_chart(rows)
        .mark_point(filled=True, size=80, opacity=1, color=DARK_BLUE)
        .encode(x=x, y=y),
    ).properties(height=300)


def draw_histogram(rows: Sequence[Row], title: str, width: int) -> Any:
    """Touching columns: `start`, `end`, `value`. A missing value is marked as suppressed."""
    x = alt.X("start:Q", axis=alt.Axis(title=title, grid=False, domain=True, tickCount=width // 70))
    shown = [row | {"floor": 0} for row in rows if row["value"] is not None]
    hidden = [
        {"start": (r["start"] + r["end"]) / 2, "value": 0} for r in rows if r["value"] is None
    ]
    y = alt.Y("value:Q", axis=_create_value_axis("Admissions", False, WIDE))
    return alt.layer(
        _create_chart(shown)
        .mark_rect(color=DARK_BLUE, stroke="white", strokeWidth=1)
        .encode(x=x, x2="end:Q", y=y, y2="floor:Q"),
        _create_chart(hidden)
        .mark_text(text=SUPPRESSED if width == WIDE else "c", dy=-8, fontSize=11)
        .encode(x=x, y=y),
    ).properties(height=240)
