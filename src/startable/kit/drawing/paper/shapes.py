"""Plain shapes for paper, and ways to put drawings side by side."""

import re
from collections.abc import Iterable, Mapping

from startable.kit.drawing.paper.parts import Strip

INK = "#14171f"
QUIET = "#555b66"
RULE = "#9aa0aa"
WASH = "#f1f2f5"

_PAINT = re.compile(r'\b(fill|stroke|color)="(#[0-9a-f]{3,8})"')
_SHAPE = re.compile(r"<(?:path|rect|circle|ellipse|polygon) [^<>]*/>")


class Palette:
    """Gives a screen drawing the colours that it has on white paper. Those that it does not list stay.

    A shape whose own colours all become "none" is left out.
    """

    def __init__(self, colours: Mapping[str, str]) -> None:
        self.colours = colours

    def __call__(self, art: str) -> str:
        return _PAINT.sub(self._repainted, _SHAPE.sub(self._if_seen, str(art)))

    def _repainted(self, paint: re.Match[str]) -> str:
        return f'{paint[1]}="{self.colours.get(paint[2], paint[2])}"'

    def _if_seen(self, shape: re.Match[str]) -> str:
        colours = {self.colours.get(colour) for _, colour in _PAINT.findall(shape[0])}
        return "" if colours == {"none"} else shape[0]


def at(x: float, y: float, art: str, scale: float = 1, turn: int = 0) -> str:
    if not art or (x, y, scale, turn) == (0, 0, 1, 0):
        return str(art)
    further = f" scale({scale:.5f})" * (scale != 1) + f" rotate({turn})" * bool(turn)
    return f'<g transform="translate({x:.3f} {y:.3f}){further}">{art}</g>'


def frame(x: float, y: float, width: float, height: float, fill: str = "none", edge: str = RULE, r: float = 1) -> str:
    return (
        f'<rect x="{x:.3f}" y="{y:.3f}" width="{width:.3f}" height="{height:.3f}" rx="{r}" fill="{fill}" '
        f'stroke="{edge}" stroke-width=".25"/>'
    )


def ring(x: float, y: float, radius: float, fill: str = "none", edge: str = INK, weight: float = 0.3) -> str:
    return f'<circle cx="{x:.3f}" cy="{y:.3f}" r="{radius:.3f}" fill="{fill}" stroke="{edge}" stroke-width="{weight}"/>'


def line(path: str, colour: str = RULE, weight: float = 0.25, dashes: str = "none") -> str:
    return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{weight}" stroke-dasharray="{dashes}"/>'


def scaled(art: str, view_box: str, scale: float) -> tuple[str, tuple[float, float]]:
    """Moves a screen drawing to the origin, at `scale` millimetres to its unit. Returns it and its size."""
    left, top, width, height = map(float, view_box.split())
    return at(-left * scale, -top * scale, art, scale), (width * scale, height * scale)


def fitting_scale(view_box: str, width: float, height: float) -> float:
    _, _, across, down = map(float, view_box.split())
    return min(width / across, height / down)


def fitted(art: str, view_box: str, width: float, height: float) -> str:
    """A screen drawing, as large as fits in the middle of a box at the origin."""
    drawn, (across, down) = scaled(art, view_box, fitting_scale(view_box, width, height))
    return at((width - across) / 2, (height - down) / 2, drawn)


def stack(strips: Iterable[Strip], gap: float = 2) -> Strip:
    art, y = "", 0.0
    for strip in strips:
        if strip.height:
            art += at(0, y, strip.art)
            y += strip.height + gap
    return Strip(art, max(0, y - gap))


def spaced(strips: Iterable[Strip], gap: float) -> list[Strip]:
    """Puts a gap before each strip. A page can end at any of the gaps."""
    return [each for strip in strips for each in (Strip("", gap), strip)]


def beside(*columns: tuple[float, Strip]) -> Strip:
    """Sets strips side by side, each at its distance from the left."""
    return Strip("".join(at(x, 0, strip.art) for x, strip in columns), max(strip.height for _, strip in columns))
