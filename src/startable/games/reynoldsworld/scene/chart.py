"""The fixed picture of a map: stars, nebulae, hexes and worlds."""

import random
import zlib
from collections.abc import Iterable, Sequence
from functools import cached_property

from markupsafe import Markup

from startable.games.reynoldsworld.rules.space import CLEAR, DARK, EMPTY, LIGHT, Space
from startable.games.reynoldsworld.scene import worlds
from startable.kit.drawing import hexes
from startable.kit.drawing.pictures import picture
from startable.kit.hexes import HexGrid

HEX = 20
_MARGIN = 18
_STARS = ((260, 1, 0.45), (90, 1.7, 0.7), (22, 2.6, 0.95))
"""How many there are of each width and brightness."""
_FILLS = {CLEAR: ("#16233f", 0.25), LIGHT: ("#6d6fd0", 0.3), DARK: ("#8e2c8c", 0.5), EMPTY: ("#33292c", 1)}
_MARKS = {
    LIGHT: ("m-7 -2q3.5-4 7 0t7 0m-14 6q3.5-4 7 0t7 0", 'fill="none" stroke="#d5d3ff" stroke-width="1.3" opacity=".7"'),
    DARK: ("m0 -8l1.9 6.1l6.1 1.9l-6.1 1.9l-1.9 6.1l-1.9-6.1l-6.1-1.9l6.1-1.9z", 'fill="#ffc4ea" opacity=".9"'),
    EMPTY: ("m-5 -5l10 10m0-10l-10 10", 'fill="none" stroke="#a08f8c" stroke-width="1.8" stroke-linecap="round"'),
}
_CLOUDS = {LIGHT: ("#4f63f0", 0.42), DARK: ("#f0349b", 0.5), CLEAR: ("#1d5f8f", 0.4)}
_GRADIENTS = "".join(
    f'<radialGradient id="rw-cloud-{terrain}"><stop stop-color="{colour}" stop-opacity="{opacity}"/>'
    f'<stop offset=".5" stop-color="{colour}" stop-opacity="{opacity * 0.45:.2f}"/>'
    f'<stop offset="1" stop-color="{colour}" stop-opacity="0"/></radialGradient>'
    for terrain, (colour, opacity) in _CLOUDS.items()
)

Point = tuple[float, float]


def terrain_sample(terrain: int) -> Markup:
    return Markup(_hexes(terrain, [(0.0, 0.0)]))


def _hexes(terrain: int, centres: list[Point]) -> str:
    if not centres:
        return ""
    colour, opacity = _FILLS[terrain]
    outlines = "".join(hexes.outline(HEX - 0.7, x, y) for x, y in centres)
    edge = "#6b5a5a" if terrain == EMPTY else "#8fa6e0"
    drawn = (
        f'<path d="{outlines}" fill="{colour}" fill-opacity="{opacity}" stroke="{edge}" '
        f'stroke-opacity="{1 if terrain == EMPTY else 0.22}" stroke-width=".8"/>'
    )
    if terrain in _MARKS:
        mark, paint = _MARKS[terrain]
        drawn += f'<path d="{"".join(f"M{x} {y}{mark}" for x, y in centres)}" {paint}/>'
    return drawn


def stars(scatter: random.Random, places: list[Point], spread: float, share: float = 1) -> str:
    """Stars within `spread` of the places."""
    drawn = ""
    for count, width, brightness in _STARS:
        dots = "".join(
            f"M{x + scatter.uniform(-spread, spread):.0f} {y + scatter.uniform(-spread, spread):.0f}h0"
            for x, y in scatter.choices(places, k=round(count * share))
        )
        drawn += (
            f'<path d="{dots}" stroke="#dfe8ff" stroke-width="{width}" stroke-linecap="round" opacity="{brightness}"/>'
        )
    return drawn


class Sky:
    """A map without its worlds. It glows around the cell `home`."""

    def __init__(self, grid: HexGrid, terrain: Sequence[int], home: int, image: str = "") -> None:
        self._image = image
        self._names = grid.names
        self._home = home
        self.centres = [hexes.centre(place, HEX) for place in grid.places]
        self.points = [f"{x:.0f},{y:.0f}" for x, y in self.centres]
        self.view_box = hexes.view_box(grid.places, HEX, _MARGIN)
        self.edges = hexes.view_box(grid.places, HEX, 8)
        """A viewBox with no room for ships and prices."""
        self._by_terrain = {
            each: [centre for centre, kind in zip(self.centres, terrain, strict=True) if kind == each]
            for each in _FILLS
        }

    def overlay(self, pictures: Iterable[tuple[int, str]]) -> Markup:
        """Each picture on its cell."""
        drawn = "".join(f'<g transform="{self.at(cell)}">{art}</g>' for cell, art in pictures)
        return Markup(f'<g class="overlay" aria-hidden="true">{drawn}</g>')

    def at(self, cell: int) -> str:
        return f"translate({self.points[cell]})"

    @cached_property
    def terrain(self) -> Markup:
        return Markup("".join(_hexes(*kind) for kind in self._by_terrain.items()))

    @cached_property
    def sky(self) -> Markup:
        scatter = random.Random(len(self.centres))
        behind = self._backdrop() + self._clouds(scatter) + stars(scatter, self.centres, HEX)
        own_ids = f"rw-{zlib.crc32(self.terrain.encode()):x}-cloud"  # the guide shows several maps on one page
        glow = f"<defs>{_GRADIENTS}</defs>{behind}".replace("rw-cloud", own_ids)
        return Markup(f'<g aria-hidden="true">{glow}{self.terrain}</g>')

    @cached_property
    def coordinates(self) -> Markup:
        """Each column's letter along the top, and each row's number down the left."""
        left, top = (float(edge) for edge in self.view_box.split()[:2])
        named = list(zip(self._names, self.centres, strict=True))
        columns = {name[0]: x for name, (x, _) in named}
        rows: dict[str, list[float]] = {}
        for name, (_, y) in named:
            rows.setdefault(name[1:], []).append(y)
        across = sorted((x, top + 11, letter) for letter, x in columns.items())
        down = sorted((left + 8, (min(ys) + max(ys)) / 2 + 4, number) for number, ys in rows.items())
        texts = "".join(f'<text x="{x:g}" y="{y:.0f}">{label}</text>' for x, y, label in across + down)
        return Markup(f'<g class="coordinates" aria-hidden="true">{texts}</g>')

    def _backdrop(self) -> str:
        """A pack's own picture, dim enough for the nebulae to be told apart on it."""
        left, top, width, height = map(float, self.view_box.split())
        return f'<g opacity=".3">{picture(self._image, left, top, width, height, HEX)}</g>' if self._image else ""

    def _clouds(self, scatter: random.Random) -> str:
        """The nebulae's glow. It is made of gradients, because a blur would be painted again at every move."""
        puffs = [(CLEAR, self.centres[self._home], 9 * HEX)]
        puffs += [
            (terrain, (x + scatter.uniform(-7, 7), y + scatter.uniform(-7, 7)), round(HEX * scatter.uniform(1.6, 2.5)))
            for terrain in (LIGHT, DARK)
            for x, y in self._by_terrain[terrain]
        ]
        return "".join(
            f'<circle cx="{x:.0f}" cy="{y:.0f}" r="{radius}" fill="url(#rw-cloud-{terrain})"/>'
            for terrain, (x, y), radius in puffs
        )


class Chart(Sky):
    def __init__(self, space: Space, image: str = "") -> None:
        super().__init__(space.grid, space.terrain, space.home, image)
        self._space = space
        pictures = [worlds.HOME, *map(worlds.planet, range(len(space.planets)))]
        self.worlds = self.overlay(zip([space.home, *space.planets], pictures, strict=True))

    def thumbnail(self) -> str:
        """A small picture of the map, for choosing it."""
        dots = [
            (self._by_terrain[terrain], colour, 38)
            for terrain, colour in ((CLEAR, "#16233f"), (LIGHT, "#5559c4"), (DARK, "#d2409e"), (EMPTY, "#000"))
        ]
        dots.append(([self.centres[cell] for cell in self._space.planets], "#ffd84d", 44))
        dots.append(([self.centres[self._space.home]], "#8fe0ff", 52))
        drawn = "".join(
            f'<path d="{"".join(f"M{x:.0f} {y:.0f}h0" for x, y in centres)}" stroke="{colour}" stroke-width="{width}"/>'
            for centres, colour, width in dots
            if centres
        )
        return f'<svg viewBox="{self.view_box}" aria-hidden="true" stroke-linecap="round">{drawn}</svg>'
