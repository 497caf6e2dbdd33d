"""The fixed picture of a map: stars, nebulae, hexes and worlds."""

import random

from markupsafe import Markup

from startable.games.reynoldsworld.rules.space import CLEAR, DARK, EMPTY, LIGHT, Space
from startable.games.reynoldsworld.scene import art
from startable.kit.drawing import hexes

HEX = 20
_STARS = 170
_FILLS = {CLEAR: ("#16233f", 0.55), LIGHT: ("#6d6fd0", 0.42), DARK: ("#8e2c8c", 0.72), EMPTY: ("#260b10", 1)}
_MARKS = {
    LIGHT: ("m-7 -2q3.5-4 7 0t7 0m-14 6q3.5-4 7 0t7 0", 'fill="none" stroke="#d5d3ff" stroke-width="1.3" opacity=".6"'),
    DARK: ("m0 -7l1.7 5.3l5.3 1.7l-5.3 1.7l-1.7 5.3l-1.7-5.3l-5.3-1.7l5.3-1.7z", 'fill="#ffc4ea" opacity=".75"'),
    EMPTY: ("m-5 -5l10 10m0-10l-10 10", 'fill="none" stroke="#d0655a" stroke-width="1.8" stroke-linecap="round"'),
}


def terrain_sample(terrain: int) -> Markup:
    return Markup(_hexes(terrain, [(0.0, 0.0)]))


def _hexes(terrain: int, centres: list[tuple[float, float]]) -> str:
    if not centres:
        return ""
    colour, opacity = _FILLS[terrain]
    outlines = "".join(hexes.outline(HEX - 0.7, x, y) for x, y in centres)
    edge = "#9c4038" if terrain == EMPTY else "#8fa6e0"
    drawn = (
        f'<path d="{outlines}" fill="{colour}" fill-opacity="{opacity}" stroke="{edge}" '
        f'stroke-opacity="{1 if terrain == EMPTY else 0.25}" stroke-width=".8"/>'
    )
    if terrain in _MARKS:
        mark, paint = _MARKS[terrain]
        drawn += f'<path d="{"".join(f"M{x} {y}{mark}" for x, y in centres)}" {paint}/>'
    return drawn


class Chart:
    def __init__(self, space: Space) -> None:
        self.centres = [hexes.centre(place, HEX) for place in space.grid.places]
        self.points = [f"{x:g},{y:g}" for x, y in self.centres]
        self.view_box = hexes.view_box(space.grid.places, HEX, 16)
        self.edges = hexes.view_box(space.grid.places, HEX, 4)
        """A viewBox with no room for ships and prices."""
        ports = [space.home, *space.planets]
        by_terrain = {
            terrain: [centre for centre, kind in zip(self.centres, space.terrain, strict=True) if kind == terrain]
            for terrain in _FILLS
        }
        self.terrain = Markup("".join(_hexes(*kind) for kind in by_terrain.items()))
        self.sky = Markup(f'<g aria-hidden="true">{self._stars()}{_glow(by_terrain)}{self.terrain}</g>')
        worlds = [art.HOME, *map(art.planet, range(len(space.planets)))]
        drawn = "".join(
            f'<g transform="{self.at(cell)}">{world}</g>' for cell, world in zip(ports, worlds, strict=True)
        )
        self.worlds = Markup(f'<g class="overlay" aria-hidden="true">{drawn}</g>')

    def at(self, cell: int) -> str:
        return f"translate({self.points[cell]})"

    def _stars(self) -> str:
        scatter = random.Random(len(self.centres))
        stars = ""
        for _ in range(_STARS):
            x, y = (along + scatter.uniform(-HEX, HEX) * 0.8 for along in scatter.choice(self.centres))
            stars += f'<circle cx="{x:.0f}" cy="{y:.0f}" r="{scatter.uniform(0.5, 1.3):.1f}"/>'
        return f'<g fill="#dfe8ff">{stars}</g>'


def _glow(by_terrain: dict[int, list[tuple[float, float]]]) -> str:
    """The nebulae's glow. It is layers of faint strokes, because a blur would be painted again at every move."""
    return "".join(
        f'<path d="{"".join(f"M{x} {y}h0" for x, y in by_terrain[terrain])}" stroke="{colour}" '
        f'stroke-width="{spread * HEX:g}" stroke-linecap="round" stroke-opacity=".17"/>'
        for terrain, colour in ((LIGHT, "#4b57c9"), (DARK, "#d2409e"))
        for spread in (3, 2.4, 1.9)
    )
