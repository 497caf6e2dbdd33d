"""The kinds of chart. Each is drawn about as wide as a phone, so that its text stays legible there."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import median
from typing import Any

import altair
import vl_convert
from markupsafe import Markup

from startable.engine.hooks.analysis import Board
from startable.lab import phrases
from startable.lab.stats.estimates import Estimate

alt: Any = altair  # its own annotations describe only part of what it takes
alt.utils.schemapi.disable_debug_mode()  # checking each part against the schema takes longer than drawing it

INK, QUIET, GRID = "#1b2230", "#586174", "#e4e7ee"
PLAIN, HIGHLIGHT = "#2b6cb0", "#c2410c"
_WANTED = "#2f9e5b"
_WIDTH = 360
_ROW = 26
_LONGEST_LABEL = 150
_MAX_BARS = 30
_HEAT = ["#fdf0d0", "#f9c26b", "#ef8a3c", "#cf4a2c", "#7f1d3a"]
_HEXAGON = "M1,0L.5,.866L-.5,.866L-1,0L-.5,-.866L.5,-.866Z"
_SQUARE = "M-1,-1L1,-1L1,1L-1,1Z"
_AXIS = {
    "labelColor": QUIET,
    "titleColor": QUIET,
    "labelFontSize": 12,
    "titleFontSize": 12,
    "titleFontWeight": "normal",
}
_CONFIG = {
    "font": "Liberation Sans, Arial, Helvetica, sans-serif",
    "background": "transparent",
    "aria": False,
    "view": {"stroke": None},
    "axis": _AXIS | {"gridColor": GRID, "domainColor": "#b6bcc9", "tickColor": "#b6bcc9"},
    "legend": _AXIS,
    "text": {"color": INK, "fontSize": 12},
}


@dataclass(frozen=True)
class Point:
    label: str
    estimate: Estimate
    allowed: Estimate | None = None
    highlighted: bool = False


def _svg(chart: Any, height: float, fit: bool = True) -> Markup:
    sized = chart.properties(width=_WIDTH, height=height, autosize={"type": "fit-x", "contains": "padding"})
    spec = (sized if fit else chart).to_dict(validate=False) | {"config": _CONFIG}
    svg = vl_convert.vegalite_to_svg(spec, allowed_base_urls=[])
    return Markup(re.sub(r' (?:class|role|aria-[a-z]+|pointer-events|xmlns(?::xlink)?)="[^"<>]*"(?=[^<>]*>)', "", svg))


def _chart(rows: Sequence[Mapping[str, object]]) -> Any:
    return alt.Chart({"values": list(rows)})


def _names(labels: Sequence[str]) -> tuple[list[str], Any]:
    """Unique row names and their axis. Two pieces may have one name, so repeats get zero-width spaces."""
    names = [label + "\u200b" * labels[:place].count(label) for place, label in enumerate(labels)]
    axis = alt.Axis(title=None, ticks=False, domain=False, labelLimit=_LONGEST_LABEL, labelColor=INK, labelPadding=8)
    return names, alt.Y("name:N", scale=alt.Scale(domain=names), axis=axis)


def _scale(rows: Sequence[Mapping[str, Any]], also: Sequence[float | None], is_share: bool) -> Any:
    """A scale that shows every row's interval and the values in `also`, with a margin. Shares stay within 0 to 1."""
    values = [row[end] for row in rows for end in ("lowest", "highest")] + [at for at in also if at is not None]
    margin = (max(values) - min(values)) * 0.08 or abs(max(values)) * 0.05 or 0.05
    low, high = min(values) - margin, max(values) + margin
    return alt.Scale(domain=[max(low, 0), min(high, 1)] if is_share else [low, high], nice=False, zero=False)


def _format(is_share: bool) -> str:
    return "~%" if is_share else ",~r"


def _colour() -> Any:
    return alt.Color("colour:N", scale=None)


def _rows(points: Sequence[Point], names: Sequence[str]) -> list[dict[str, Any]]:
    return [
        {
            "name": name,
            "mean": point.estimate.mean,
            "low": point.estimate.low,
            "high": point.estimate.high,
            "lowest": (point.allowed or point.estimate).low,
            "highest": (point.allowed or point.estimate).high,
            "colour": HIGHLIGHT if point.highlighted else PLAIN,
            "shape": "diamond" if point.highlighted else "circle",
        }
        for point, name in zip(points, names, strict=True)
    ]


def _marks(base: Any, along: Any, to: Any, scale: Any, axis: Any) -> list[Any]:
    def position(field: str) -> Any:
        return along(f"{field}:Q", scale=scale, axis=axis)

    return [
        base.mark_rule(strokeWidth=1.2).encode(position("lowest"), to("highest:Q"), _colour()),
        base.mark_rule(strokeWidth=4, opacity=0.55).encode(position("low"), to("high:Q"), _colour()),
        base.mark_point(filled=True, size=90, opacity=1).encode(
            position("mean"), _colour(), alt.Shape("shape:N", scale=None)
        ),
    ]


def intervals(
    points: Sequence[Point],
    is_share: bool,
    reference: float | None = None,
    signed: bool = False,
    band: Sequence[float] = (),
) -> Markup:
    """A row for each estimate: a thick 95% interval, and a thin one that allows for every comparison.

    `band` is the low and high end of a range to shade.
    """
    names, y = _names([point.label for point in points])
    write = phrases.signed if signed else phrases.level
    rows = _rows(points, names)
    for row in rows:
        row["text"] = write(row["mean"], is_share)
    scale = _scale(rows, [reference, *band], is_share and not signed)
    axis = alt.Axis(title=None, format=_format(is_share), tickCount=4, labelFlush=True)
    base = _chart(rows).encode(y)
    layers = _marks(base, alt.X, alt.X2, scale, axis)
    layers.append(base.mark_text(align="right", dx=52).encode(x=alt.value("width"), text="text:N"))
    if reference is not None:
        line = _chart([{"at": reference}]).mark_rule(color=INK, strokeDash=[4, 3])
        layers.insert(0, line.encode(alt.X("at:Q", scale=scale, axis=axis)))
    if band:
        shade = _chart([{"from": band[0], "to": band[1]}]).mark_rect(color=_WANTED, opacity=0.2, clip=True)
        layers.insert(0, shade.encode(alt.X("from:Q", scale=scale, axis=axis), alt.X2("to:Q")))
    return _svg(alt.layer(*layers), len(rows) * (_ROW if len(rows) > 3 else 1.4 * _ROW))


def trend(points: Sequence[Point], is_share: bool, title: str, reference: float | None = None) -> Markup:
    """Estimates from left to right, joined by a line."""
    labels = [point.label for point in points]
    rows = _rows(points, labels)
    scale = _scale(rows, [reference], is_share)
    axis = alt.Axis(title=None, format=_format(is_share), tickCount=5)
    angle = -40 if max(map(len, labels)) * len(labels) > 44 else 0
    below = alt.Axis(title=title, labelAngle=angle, labelLimit=90, titleLimit=_WIDTH - 50)
    base = _chart(rows).encode(alt.X("name:O", scale=alt.Scale(domain=labels), axis=below))
    line = base.mark_line(color=PLAIN, strokeWidth=1.5, opacity=0.5).encode(alt.Y("mean:Q", scale=scale, axis=axis))
    layers = [line.encode(alt.X("name:O", sort=labels, axis=below)), *_marks(base, alt.Y, alt.Y2, scale, axis)]
    if reference is not None:
        rule = _chart([{"at": reference}]).mark_rule(color=INK, strokeDash=[4, 3])
        layers.insert(0, rule.encode(alt.Y("at:Q", scale=scale, axis=axis)))
    return _svg(alt.layer(*layers), 170)


def bars(values: Sequence[tuple[str, float, str]]) -> Markup:
    """A bar for each label, length and text at its end. The text of an empty bar is highlighted."""
    names, y = _names([label for label, _, _ in values])
    rows = [
        {"name": name, "size": size, "text": text, "colour": INK if size else HIGHLIGHT}
        for name, (_, size, text) in zip(names, values, strict=True)
    ]
    x = alt.X("size:Q", axis=None, scale=alt.Scale(domain=[0, max(size for _, size, _ in values) or 1], nice=False))
    base = _chart(rows).encode(x, y)
    texts = base.mark_text(align="left", dx=5).encode(_colour(), text="text:N")
    return _svg(alt.layer(base.mark_bar(color=PLAIN, size=13, cornerRadiusEnd=2), texts), len(rows) * 21)


def binned(counts: Mapping[int, int]) -> list[tuple[int, int, float]]:
    """The first and last whole number of each bar, and its share."""
    reach = max(counts) - min(counts) + 1
    width = next(
        step * 10**power for power in range(400) for step in (1, 2, 5) if step * 10**power * _MAX_BARS >= reach
    )
    shares: dict[int, float] = {}
    for value, count in sorted(counts.items()):
        shares[value // width] = shares.get(value // width, 0) + count / sum(counts.values())
    return [(place * width, place * width + width - 1, share) for place, share in shares.items()]


def histogram(counts: Mapping[int, int], title: str) -> Markup:
    bins = binned(counts)
    inset = (bins[0][1] - bins[0][0] + 1) * 0.06
    rows = [{"from": low - 0.5 + inset, "to": high + 0.5 - inset, "share": share} for low, high, share in bins]
    first, last = bins[0][0], bins[-1][1]
    room = 0.6 + max(0, 2 - (last - first) / 2)
    ticks = {"values": list(range(first, last + 1))} if last - first < 12 else {"tickCount": 7}
    x = alt.X(
        "from:Q",
        scale=alt.Scale(domain=[first - room, last + room], nice=False, zero=False),
        axis=alt.Axis(title=title, grid=False, format=",d", **ticks),
    )
    y = alt.Y("share:Q", axis=alt.Axis(title=None, format="~%", tickCount=4))
    return _svg(_chart(rows).mark_rect(color=PLAIN).encode(x, alt.X2("to:Q"), y, alt.Y2(datum=0)), 150)


def heat_map(board: Board, visits: Sequence[float]) -> Markup:
    """`visits` are for each spot in an average game. Where a few spots have most, colours follow the square root."""
    squares = bool(board.columns)
    xs, ys = [spot.x for spot in board.spots], [spot.y for spot in board.spots]
    across, down = [min(xs) - 0.6, max(xs) + 0.6], [min(ys) - 0.6, max(ys) + 0.6]
    width, height = across[1] - across[0], down[1] - down[0]
    unit = min((_WIDTH - 60 if squares else _WIDTH - 12) / width, 330 / height, 44)
    most = max(visits) or 1
    curve = "sqrt" if most > 3 * median(visits) else "linear"
    dark = most * (0.4 if curve == "sqrt" else 0.63)
    rows = [
        {"x": spot.x, "y": spot.y, "mark": spot.mark, "visits": count, "ink": "#fff" if count > dark else INK}
        | {"blank": "#4a5263" if spot.blocked else "#eef0f4"}
        for spot, count in zip(board.spots, visits, strict=True)
    ]

    def axis(labels: Sequence[str]) -> Any:
        if not squares:
            return None
        expression = f"{list(labels)!r}[datum.value]"
        places = list(range(len(labels)))
        return alt.Axis(values=places, labelExpr=expression, title=None, grid=False, domain=False, ticks=False)

    x = alt.X("x:Q", scale=alt.Scale(domain=across, nice=False, zero=False), axis=axis(board.columns))
    y = alt.Y("y:Q", scale=alt.Scale(domain=down, nice=False, zero=False, reverse=True), axis=axis(board.rows))
    radius = unit * (0.475 if squares else 0.55)
    shape = {"shape": _SQUARE if squares else _HEXAGON, "size": (2 * radius) ** 2, "filled": True, "opacity": 1}
    legend = alt.Legend(title="Times in a game", orient="bottom", gradientLength=200, gradientThickness=9, tickCount=3)
    heat = alt.Color("visits:Q", scale=alt.Scale(type=curve, domain=[0, most], range=_HEAT), legend=legend)
    base = _chart(rows).encode(x, y)
    layers = alt.layer(
        base.transform_filter("datum.visits == 0").mark_point(**shape).encode(alt.Color("blank:N", scale=None)),
        base.transform_filter("datum.visits > 0").mark_point(**shape).encode(heat),
        base.transform_filter("datum.mark != ''")
        .mark_text(fontWeight="bold", fontSize=min(15, 0.72 * unit))
        .encode(alt.Color("ink:N", scale=None), text="mark:N"),
    ).resolve_scale(color="independent")
    return _svg(layers.properties(width=unit * width, height=unit * height), 0, fit=False)
