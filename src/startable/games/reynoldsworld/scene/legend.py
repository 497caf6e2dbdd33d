"""The keys to the map and to a ship."""

from markupsafe import Markup

from startable.games.reynoldsworld.rules.box import Box
from startable.games.reynoldsworld.rules.space import DARK, EMPTY, LIGHT
from startable.games.reynoldsworld.scene import art, chart, symbols, words
from startable.kit.drawing import placement
from startable.kit.drawing import tags as h
from startable.kit.drawing.memo import memoized

_HEX_BOX = "-21 -19 42 38"
_TERRAIN = {
    LIGHT: ("Light nebula", "first: 1 meteor"),
    DARK: ("Dark nebula", "each: 1 meteor"),
    EMPTY: ("Blocked", "no way in"),
}


@memoized
def draw(box: Box, flying: bool, on_ship: bool) -> Markup:
    """A phone keeps it under the map during a flight. While the ship crowds the map, its tab shows the map large."""
    entries = [
        _entry(art.icon(chart.terrain_sample(terrain), _HEX_BOX), *words)
        for terrain, words in _TERRAIN.items()
        if terrain in box.space.terrain
    ]
    entries += [
        _entry(art.icon(symbols.use("hex", ' class="hex free"'), _HEX_BOX), "In reach", "at your speed"),
        _entry(art.icon(symbols.use("hex", ' class="hex boost"'), _HEX_BOX), "Boost", "risks a reactor"),
        _entry(h.span(".pair")[symbols.icon("supplies"), symbols.icon("colonists")], "Prices", "supply, colonist"),
        _entry(symbols.icon("colony", "-16 -20 32 30"), "Colony", "colonists pay half"),
    ]
    where = placement.pinned() if flying else placement.tab("Map" if on_ship else "Prices", news="")
    return h.section(".legend", where, aria_label="Key to the map")[h.ul[entries]]


@memoized
def systems(box: Box) -> Markup:
    """A wide screen has room for this under the ship."""
    entries = [
        _entry(symbols.icon(kind, art.SQUARE_BOX), "Engine, tank" if kind == "engine" else kind.capitalize(), use)
        for kind, use in words.uses(box).items()
    ]
    return h.section(".legend.systems", placement.pinned(), aria_label="Key to the ship")[h.ul[entries]]


def _entry(picture: Markup, name: str, meaning: str) -> Markup:
    return h.li[picture, h.span[h.b[name], " ", h.small[meaning]]]
