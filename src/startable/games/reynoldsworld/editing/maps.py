"""A map as a grid to paint, and its cells as the drawing that a pack holds."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from startable.engine.errors import BadInput
from startable.engine.hooks.editing import Brush, Cell, Grid, Growth, Painted, Place
from startable.games.reynoldsworld.rules.space import CLEAR, HOME, NUMBERS, PLANETS, TERRAIN
from startable.games.reynoldsworld.scene import chart, words, worlds
from startable.games.reynoldsworld.schema import Content
from startable.games.reynoldsworld.validation import MAX_COLUMNS, MAX_HEXES, MAX_LINES
from startable.kit.drawing.previews import ERASER
from startable.kit.hexes import HexGrid

FIRST_MAP = """\
.   .   1   .   .
  .   .   .   .
.   ~   .   .   2
  .   ~   .   .
6   .   .   *   .
  .   .   .   ~
.   .   R   .   .
  .   .   .   .
.   #   .   .   3
  .   .   ~   .
5   .   ~   .   .
  .   .   .   .
.   .   .   .   .
  .   .   4   .
"""
_CLEAR, _NO_HEX = ".", "none"
_WORLDS = {HOME: ("Reynoldsworld", worlds.HOME)} | {n: (f"Planet {n}", worlds.planet(int(n) - 1)) for n in NUMBERS}
_HARMLESS = "Ships cross it unharmed. Paint beside the map to extend it."
_TOO_LARGE = f"A map has at most {MAX_COLUMNS} columns, {MAX_LINES // 2} rows and {MAX_HEXES} hexes."

Hexes = dict[Place, str]
"""The symbol at each place, with the origin where the rules put it: on the drawing's first hex."""


def starter(content: Content, table: str) -> dict[str, Any] | None:
    if table != "maps":
        return None
    return {
        "name": "New map",
        "hexes": FIRST_MAP,
        "ship_rows": 6,
        "last_launch": min(5, content.rounds.count - 1, len(content.rounds.speeds)),
        "supply_dice": [4] * PLANETS,
        "colonist_dice": [6] * PLANETS,
    }


def grid(content: Content, key: str) -> Grid | None:
    table, word = [*key.split("."), ""][:2]
    if table != "maps" or not word:
        return None
    hexes, _ = read(content.maps[word].hexes)
    art, cells = "", []
    if hexes:
        laid = HexGrid(hexes)
        symbols = [hexes[place] for place in laid.places]
        home = symbols.index(HOME) if HOME in symbols else len(symbols) // 2
        sky = chart.Sky(laid, [TERRAIN.get(symbol, CLEAR) for symbol in symbols], home, content.maps[word].image)
        found = [(cell, _WORLDS[symbol][1]) for cell, symbol in enumerate(symbols) if symbol in _WORLDS]
        art = sky.sky + sky.coordinates + sky.overlay(found)
        cells = [_cell(*each) for each in zip(laid.places, laid.names, symbols, strict=True)]
    return Grid([f"maps.{word}.hexes"], chart.HEX, art, cells, _brushes(), Growth(_CLEAR, _NO_HEX))


def paint(content: Content, key: str, brush: str, places: Sequence[Place]) -> Painted:
    word = key.split(".")[1]
    before, astray = read(content.maps[word].hexes)
    if astray:
        raise BadInput("Some of the map's text lies between two hexes, and painting would lose it. Mend that first.")
    hexes = dict(before)
    if brush in _WORLDS:
        _move(hexes, brush, places[-1])
    elif brush == _NO_HEX:
        hexes = {place: symbol for place, symbol in hexes.items() if place not in places}
    else:  # a drag goes round the worlds
        hexes |= {place: brush for place in places if len(places) == 1 or hexes.get(place) not in _WORLDS}
    if not hexes:
        raise BadInput("A map needs at least one hex.")
    if hexes == before:
        return Painted()
    _check_size(hexes)
    q, r = min(hexes, key=lambda place: (_line(place), place[0]))
    return Painted({f"maps.{word}.hexes": write(hexes)}, (-q, -r))


def read(text: str) -> tuple[Hexes, bool]:
    """The hexes of a drawing that may have mistakes, and whether it has marks that lie between them."""
    rows = enumerate(text.splitlines())
    marks = [(line, column, c) for line, row in rows for column, c in enumerate(row) if not c.isspace()]
    lattices = [(column % 2, (line + column // 2) % 2) for line, column, _ in marks]
    usual = [lattice for lattice, _ in Counter(lattices).most_common(1)]
    kept = [mark for mark, lattice in zip(marks, lattices, strict=True) if lattice in usual]
    hexes: Hexes = {}
    for line, column, symbol in kept:
        q = (column - kept[0][1]) // 2
        hexes[q, (line - kept[0][0] - q) // 2] = HOME if symbol.upper() == HOME else symbol
    if hexes:
        _check_size(hexes)
    return hexes, len(kept) < len(marks) or "\t" in text


def write(hexes: Hexes) -> str:
    left, top = min(q for q, _ in hexes), min(map(_line, hexes))
    lines = [""] * (max(map(_line, hexes)) - top + 1)
    for place, symbol in sorted(hexes.items()):
        lines[_line(place) - top] = lines[_line(place) - top].ljust(2 * (place[0] - left)) + symbol
    return "".join(f"{line}\n" for line in lines)


def _line(place: Place) -> int:
    return 2 * place[1] + place[0]


def _check_size(hexes: Hexes) -> None:
    columns, lines = [q for q, _ in hexes], list(map(_line, hexes))
    if max(columns) - min(columns) >= MAX_COLUMNS or max(lines) - min(lines) >= MAX_LINES or len(hexes) > MAX_HEXES:
        raise BadInput(_TOO_LARGE)


def _move(hexes: Hexes, world: str, goal: Place) -> None:
    """There is one of each world. One that is in the way takes its old place."""
    displaced = hexes.get(goal, _CLEAR)
    left = [place for place, symbol in hexes.items() if symbol == world]
    hexes |= dict.fromkeys(left, _CLEAR)
    if left and displaced in _WORLDS and displaced != world:
        hexes[left[0]] = displaced
    hexes[goal] = world


def _terrain_words(symbol: str) -> tuple[str, str]:
    name, _, rule = words.TERRAIN[TERRAIN[symbol]].partition("\n")
    return name.rstrip("."), rule


def _cell(place: Place, name: str, symbol: str) -> Cell:
    if symbol in _WORLDS:
        return Cell(place, name, _WORLDS[symbol][0], (f"marked {symbol}", f"planet {symbol}"))
    if symbol in TERRAIN:
        return Cell(place, name, _terrain_words(symbol)[0])
    return Cell(place, name, "No kind of hex", (repr(symbol),))


def _brushes() -> list[Brush]:
    space = [
        Brush(symbol, name, chart.terrain_sample(terrain), "Space", rule or _HARMLESS)
        for symbol, terrain in TERRAIN.items()
        for name, rule in [_terrain_words(symbol)]
    ]
    space.append(Brush(_NO_HEX, "No hex", ERASER, "Space", "Takes hexes off the map."))
    moved = "A map has one, so this moves it."
    return space + [Brush(symbol, name, picture, "Worlds", moved) for symbol, (name, picture) in _WORLDS.items()]
