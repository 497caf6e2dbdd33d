"""A game's grid as the painter's script needs it: where each cell lies, the room around it, and its mistakes."""

import dataclasses
import re
from collections.abc import Collection, Sequence
from typing import Annotated, Literal

import msgspec

from startable.engine.errors import BadInput, Mistake
from startable.engine.hooks.editing import Brush, Cell, Grid, Place
from startable.engine.packs.keys import is_within
from startable.kit.drawing import hexes
from startable.kit.drawing.phrases import capital, counted

MAX_STROKE = 2000
_FIRST_ROOM = ((0, 0), (4, 2))
"""Opposite corners of the room that a grid with no cells offers."""

Side = Literal["top", "bottom", "left", "right"]


class Stroke(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A brush and the places that it touched, or else a side on which the grid grows or shrinks."""

    brush: Annotated[str, msgspec.Meta(max_length=200)] = ""
    places: Annotated[tuple[tuple[int, int], ...], msgspec.Meta(max_length=MAX_STROKE)] = ()
    grow: Side | None = None
    shrink: Side | None = None


class CellView(msgspec.Struct, frozen=True, omit_defaults=True):
    place: Place
    x: float
    y: float
    name: str = ""
    """Empty beside the grid, where painting adds a cell."""
    about: str = ""
    mistakes: tuple[int, ...] = ()
    """Indexes into the grid's."""


class GridView(msgspec.Struct, frozen=True):
    fields: Sequence[str]
    view_box: str
    size: float
    outline: str
    """The path data of the cell at the origin."""
    art: str
    cells: list[CellView]
    brushes: Sequence[Brush]
    mistakes: list[str]
    extent: str
    """Its columns and rows in words, if it can grow."""


def view(grid: Grid, key: str, mistakes: Sequence[Mistake]) -> GridView:
    piece = ".".join(key.split(".")[:2])
    problems: list[str] = []
    marks: dict[Place, tuple[int, ...]] = {}
    for mistake in mistakes:
        painted = any(is_within(mistake.key, field) for field in grid.fields)
        concerned = (
            [cell for cell in grid.cells if _names(mistake, cell)] if painted or is_within(mistake.key, piece) else []
        )
        if painted or concerned:
            marks |= {cell.place: (*marks.get(cell.place, ()), len(problems)) for cell in concerned}
            problems.append(capital(mistake.problem))
    cells = [
        CellView(cell.place, *_centre(grid, cell.place), cell.name, cell.about, marks.get(cell.place, ()))
        for cell in grid.cells
    ]
    cells += [CellView(place, *_centre(grid, place)) for place in _room(grid)]
    size = grid.size
    outline = f"M{-size:g} {-size:g}H{size:g}V{size:g}H{-size:g}Z" if grid.square else hexes.outline(size)
    box = _view_box(cells, size * (1.05 if grid.growth else 1.6))
    return GridView(
        grid.fields, box, size, outline, str(grid.art), cells, _plain(grid.brushes), problems, _extent(grid)
    )


def resolve(grid: Grid, stroke: Stroke) -> tuple[str, list[Place]]:
    """The brush that a stroke stands for and its places, each of them once."""
    own = {cell.place for cell in grid.cells}
    if grid.growth and own and stroke.grow:
        return grid.growth.add, _beyond(own, stroke.grow)
    if grid.growth and own and stroke.shrink:
        return grid.growth.remove, _edge(own, stroke.shrink)
    if all(brush.id != stroke.brush for brush in grid.brushes):
        raise BadInput("That brush is gone. Pick another.")
    offered = own.union(_room(grid))
    places = [place for place in dict.fromkeys(stroke.places) if place in offered]
    if not places:
        raise BadInput("That is off the grid.")
    return stroke.brush, places


def _plain(brushes: Sequence[Brush]) -> list[Brush]:
    """With their pictures as plain strings, which is all that JSON takes."""
    return [dataclasses.replace(brush, picture=str(brush.picture)) for brush in brushes]


def _names(mistake: Mistake, cell: Cell) -> bool:
    return mistake.key in cell.aliases or any(
        words in mistake.problem and re.search(rf"(?<![\w.]){re.escape(words)}(?!\w)", mistake.problem)
        for words in (cell.name, *cell.aliases)
    )


def _centre(grid: Grid, place: Place) -> tuple[float, float]:
    return (2 * grid.size * place[0], 2 * grid.size * place[1]) if grid.square else hexes.centre(place, grid.size)


def _view_box(cells: list[CellView], margin: float) -> str:
    across, down = [cell.x for cell in cells], [cell.y for cell in cells]
    width, height = max(across) - min(across) + 2 * margin, max(down) - min(down) + 2 * margin
    return f"{min(across) - margin:.0f} {min(down) - margin:.0f} {width:.0f} {height:.0f}"


def _depth(place: Place) -> int:
    """How far down a hex lies, in half hexes."""
    return 2 * place[1] + place[0]


def _extent(grid: Grid) -> str:
    if not grid.growth or not grid.cells:
        return ""
    columns, depths = [cell.place[0] for cell in grid.cells], [_depth(cell.place) for cell in grid.cells]
    across, down = max(columns) - min(columns) + 1, (max(depths) - min(depths)) // 2 + 1
    return f"{counted(across, 'column')}, {counted(down, 'row')}, {counted(len(columns), 'hex')}."


def _room(grid: Grid) -> list[Place]:
    """The hexes without a cell, in a rectangle that reaches one hex beyond the cells on every side."""
    if not grid.growth:
        return []
    own = {cell.place for cell in grid.cells}
    columns, depths = [q for q, _ in own or _FIRST_ROOM], list(map(_depth, own or _FIRST_ROOM))
    around = (
        (q, (depth - q) // 2)
        for q in range(min(columns) - 1, max(columns) + 2)
        for depth in range(min(depths) - 2, max(depths) + 3)
        if (depth - q) % 2 == 0
    )
    return [place for place in around if place not in own]


def _edge(own: Collection[Place], side: Side) -> list[Place]:
    """The outermost column or row. A row zigzags, so it is two half hexes deep."""
    outward = 1 if side in ("right", "bottom") else -1
    if side in ("left", "right"):
        farthest = max(outward * q for q, _ in own)
        return sorted(place for place in own if outward * place[0] == farthest)
    farthest = max(outward * _depth(place) for place in own)
    return sorted(place for place in own if outward * _depth(place) >= farthest - 1)


def _beyond(own: Collection[Place], side: Side) -> list[Place]:
    """A new column or row. A column lies as high as the last but one, so a rectangle stays a rectangle."""
    outward = 1 if side in ("right", "bottom") else -1
    if side in ("top", "bottom"):
        ends = dict(sorted(own, key=lambda place: outward * place[1]))
        return [(q, r + outward) for q, r in sorted(ends.items())]
    edge, top = _edge(own, side), min(map(_depth, own))
    step = -1 if (_depth(edge[0]) - top) % 2 else 1
    return [(q + outward, (_depth((q, r)) + step - q - outward) // 2) for q, r in edge]
