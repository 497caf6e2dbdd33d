"""A power source's shape as a grid of squares to paint."""

from collections.abc import Sequence
from itertools import product
from typing import Any

from startable.engine.errors import BadInput
from startable.engine.hooks.editing import Brush, Cell, Grid, Painted, Place
from startable.games.ether3d6.rules.box import HOUSING_NAMES
from startable.games.ether3d6.scene.art.power_sources import power_source
from startable.games.ether3d6.schema import Content, Shape
from startable.kit.drawing.previews import ERASER

_SIDE, _PITCH = 3, 22
_GAP = "."
_SOCKET = '<rect x="-10.5" y="-10.5" width="21" height="21" rx="3" fill="#ffffff14"/>'


def starter(content: Content, table: str) -> dict[str, Any] | None:
    return {"name": "New power source", "squares": ["AB"]} if table == "shapes" else None


def grid(content: Content, key: str) -> Grid | None:
    table, word = [*key.split("."), ""][:2]
    if table != "shapes" or not word:
        return None
    squares = read(content.shapes[word].squares)
    art = "".join(
        f'<g transform="translate({_PITCH * x} {_PITCH * y})">{_square(squares.get((x, y), _GAP))}</g>'
        for x, y in product(range(_SIDE), repeat=2)
    )
    cells = [
        Cell((x, y), f"Row {y + 1}, column {x + 1}", f"Housing {squares[x, y]}" if (x, y) in squares else "A gap")
        for x, y in product(range(_SIDE), repeat=2)
    ]
    brushes = [Brush(letter, f"Housing {letter}", _square(letter)) for letter in map(str.upper, HOUSING_NAMES)]
    brushes.append(Brush(_GAP, "Gap", f'<g transform="scale(.65)">{ERASER}</g>'))
    return Grid([f"shapes.{word}.squares"], _PITCH / 2, art, cells, brushes, square=True)


def paint(content: Content, key: str, brush: str, places: Sequence[Place]) -> Painted:
    word = key.split(".")[1]
    before = read(content.shapes[word].squares)
    squares = {place: letter for place, letter in (before | dict.fromkeys(places, brush)).items() if letter != _GAP}
    if not squares:
        raise BadInput("A power source needs at least one square.")
    return Painted() if squares == before else Painted({f"shapes.{word}.squares": write(squares)})


def read(rows: Sequence[str]) -> dict[Place, str]:
    return {(x, y): letter for y, row in enumerate(rows) for x, letter in enumerate(row.upper()) if letter != _GAP}


def write(squares: dict[Place, str]) -> list[str]:
    width, height = (max(axis) + 1 for axis in zip(*squares, strict=True))
    return ["".join(squares.get((x, y), _GAP) for x in range(width)) for y in range(height)]


def _square(letter: str) -> str:
    return _SOCKET if letter == _GAP else power_source(Shape(name=letter, squares=(letter,)))
