"""A position as a picture: the boards of a seat's observation, with the rest of it in words beside them.

It is a diagram of what an agent is given. The table's own scenes are SVG and CSS, which only a browser can draw.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from math import ceil, cos, pi, sin, sqrt
from textwrap import wrap

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from startable.adapters import text
from startable.adapters.task import Task
from startable.engine import internal
from startable.engine.hooks.observation import Board, Hexes
from startable.engine.hooks.observation.layout import column_and_row
from startable.engine.state import State

WIDTH, HEIGHT = 1280, 720
_MARGIN = 16
_TOP = 56
_BOARDS_WIDTH = 840
_LEGEND_HEIGHT = 44
_GRIDS_A_ROW = 3
_GRID_CELL = 26
_GRID_LABELS = 90
_LINE_SPACING = 1.3
_LETTER_WIDTH = 0.52
"""An average letter's, as a share of the font's size."""
_FONT_SIZES = range(20, 8, -1)
_PAPER, _INK, _GROUND, _HIDDEN = "#14181f", "#e8ecf2", "#39424f", "#232933"
_PLAIN = {".": _GROUND, "#": _HIDDEN}
_COLOURS = (
    *("#f2c14e", "#5db7f0", "#f0705d", "#6fd08c", "#c792ea", "#f29e4c", "#7fdbda", "#f48fb1"),
    *("#b5c95a", "#9fa8da", "#d7b899", "#80cbc4", "#bcaaa4", "#ce93d8", "#90a4ae"),
    *("#7d6fb3", "#e6ee9c"),
)

Point = tuple[float, float]
Area = tuple[float, float, float, float]
"""Left, top, width and height."""


@dataclass(frozen=True)
class _Diagram:
    """One board, or one seat's copy of it."""

    title: str
    board: Board
    planes: dict[str, set[object]]
    """For each cell that has any, the planes that it is on."""
    hexes: Hexes | None


def draw(task: Task, state: State, seat: int) -> NDArray[np.uint8]:
    image = Image.new("RGB", (WIDTH, HEIGHT), _PAPER)
    pen = ImageDraw.Draw(image)
    pen.text((_MARGIN, _MARGIN), text.heading(task, seat), _INK, _font(22))
    diagrams = _diagrams(task, state, seat)
    for diagram, area in zip(diagrams, _areas(len(diagrams)), strict=True):
        _draw_board(pen, diagram, area)
    _draw_legend(pen, diagrams)
    _draw_grids(pen, task, state, seat)
    drawn = [*task.observer.pictured, *(name for name, table in task.layout.tables.items() if isinstance(table, Board))]
    left = _MARGIN + (_BOARDS_WIDTH + _MARGIN) * bool(drawn)
    _draw_words(pen, [*text.prospects(state, seat), *text.facts(task, state, seat, drawn)], left)
    return np.array(image)


def _diagrams(task: Task, state: State, seat: int) -> list[_Diagram]:
    """The one with the most cells comes first."""
    values, hexes = task.values(state, seat), task.observer.hexes(internal.view(state, seat))
    boards = {name: table for name, table in task.layout.tables.items() if isinstance(table, Board)}
    diagrams = []
    for name, board in sorted(boards.items(), key=lambda item: -len(item[1].cells)):
        for labels in product(*board.axes[:-1]):
            planes: dict[str, set[object]] = {}
            for key in values:
                if key[:-2] == (name, *labels):
                    planes.setdefault(str(key[-1]), set()).add(key[-2])
            diagrams.append(_Diagram(" ".join([name, *labels]), board, planes, hexes.get(name)))
    return diagrams


def _areas(count: int) -> list[Area]:
    """A large area for the first board, and a grid of small ones beside it."""
    height = HEIGHT - _TOP - _LEGEND_HEIGHT - _MARGIN
    if count <= 1:
        return [(_MARGIN, _TOP, _BOARDS_WIDTH, height)] * count
    first, columns = 0.72 * _BOARDS_WIDTH, 1 if count <= 4 else 2
    wide, high = (_BOARDS_WIDTH - first) / columns, height / ceil((count - 1) / columns)
    small = [(_MARGIN + first + n % columns * wide, _TOP + n // columns * high, wide, high) for n in range(count - 1)]
    return [(_MARGIN, _TOP, first, height), *small]


def _centres(diagram: _Diagram) -> dict[str, Point]:
    """Where the cells lie, if neighbours are 1 apart."""
    if diagram.hexes is not None:
        return {cell: (q * sqrt(3) / 2, r + q / 2) for cell, (q, r) in diagram.hexes.items()}
    split = {cell: column_and_row(cell) for cell in diagram.board.cells}
    columns, rows = (sorted(set(parts)) for parts in zip(*split.values(), strict=True))
    down = -1 if diagram.board.rising else 1
    return {cell: (columns.index(column), down * rows.index(row)) for cell, (column, row) in split.items()}


def _draw_board(pen: ImageDraw.ImageDraw, diagram: _Diagram, area: Area) -> None:
    left, top, width, height = area
    pen.text((left, top), diagram.title, _INK, _font(14))
    centres, board = _centres(diagram), diagram.board
    xs, ys = zip(*centres.values(), strict=True)
    size = min((width - _MARGIN) / (max(xs) - min(xs) + 1.2), (height - 2 * _MARGIN) / (max(ys) - min(ys) + 1))
    sides = 4 if diagram.hexes is None else 6
    lines: list[tuple[Point, Point]] = []
    for cell, (x, y) in centres.items():
        centre = left + (x - min(xs) + 0.6) * size, top + 1.5 * _MARGIN + (y - min(ys) + 0.5) * size
        planes = diagram.planes.get(cell, set())
        corners = [_toward(centre, (n - 0.5) / sides, size / 2 / cos(pi / sides)) for n in range(sides + 1)]
        shown = next((plane for plane in board.glyphs if plane in planes), None)
        pen.polygon(corners, _PAPER if shown is None else _colour(board, shown), _HIDDEN if shown is None else _PAPER)
        if shown is not None and board.glyphs[shown] not in _PLAIN:
            pen.text(centre, board.glyphs[shown], _PAPER, _font(max(6, round(0.5 * size))), "mm")
        lines += [(corners[n], corners[n + 1]) for n, wall in enumerate(board.walls) if wall in planes]
        start = 0 if shown is None or board.glyphs[shown] in _PLAIN else 0.3 * size
        exits = [n / sides for n, path in enumerate(board.paths) if path in planes]
        lines += [(_toward(centre, turn, start), _toward(centre, turn, size / 2)) for turn in exits]
    for line in lines:
        pen.line(line, _INK, 3)


def _toward(centre: Point, turn: float, distance: float) -> Point:
    """`turn` is a share of a full circle, clockwise from the top."""
    return centre[0] + distance * sin(2 * pi * turn), centre[1] - distance * cos(2 * pi * turn)


def _colour(board: Board, plane: str) -> str:
    return _PLAIN.get(board.glyphs[plane]) or _COLOURS[list(board.glyphs).index(plane) % len(_COLOURS)]


def _draw_legend(pen: ImageDraw.ImageDraw, diagrams: Sequence[_Diagram]) -> None:
    entries = {
        (plane, glyph, _colour(diagram.board, plane)): None
        for diagram in diagrams
        for plane, glyph in diagram.board.glyphs.items()
        if any(plane in planes for planes in diagram.planes.values())
    }
    x, y, font = float(_MARGIN), HEIGHT - _LEGEND_HEIGHT - _MARGIN // 2, _font(12)
    for plane, glyph, colour in entries:
        width = 30 + font.getlength(plane)
        if x + width > _BOARDS_WIDTH:
            x, y = _MARGIN, y + _MARGIN + 1
        pen.rectangle((x, y, x + 15, y + 15), colour)
        pen.text((x + 8, y + 8), "" if glyph in _PLAIN else glyph, _PAPER, font, "mm")
        pen.text((x + 19, y + 8), plane, _INK, font, "lm")
        x += width


def _draw_grids(pen: ImageDraw.ImageDraw, task: Task, state: State, seat: int) -> None:
    """A segment's last axis runs across, and its others down."""
    values, font, tops = task.values(state, seat), _font(13), [_TOP] * _GRIDS_A_ROW
    for number, name in enumerate(task.observer.pictured):
        place = number % _GRIDS_A_ROW
        left, top = _MARGIN + place * _BOARDS_WIDTH // _GRIDS_A_ROW, tops[place] + _GRID_CELL
        *outer, columns = task.layout.spans[name].labels
        pen.text((left, tops[place]), name, _INK, _font(16))
        xs = {column: left + _GRID_LABELS + n * _GRID_CELL for n, column in enumerate(columns)}
        for column, x in xs.items():
            pen.text((x, top + _GRID_CELL / 2), str(column), _INK, font, "mm")
        for labels in product(*outer):
            top += _GRID_CELL
            y = top + _GRID_CELL / 2
            pen.text((left, y), " ".join(map(str, labels)), _INK, font, "lm")
            for column, x in xs.items():
                value, half = values.get((name, *labels, column), 0), _GRID_CELL / 2 - 1
                pen.rectangle((x - half, y - half, x + half, y + half), _COLOURS[number] if value else _GROUND)
                if value and task.layout.most((name, *labels, column)) > 1:
                    pen.text((x, y), f"{value:g}", _PAPER, font, "mm")
        tops[place] = top + 2 * _GRID_CELL


def _draw_words(pen: ImageDraw.ImageDraw, lines: Sequence[str], left: int) -> None:
    """In the largest size at which they fit."""
    for size in _FONT_SIZES:
        letters = int((WIDTH - _MARGIN - left) / (_LETTER_WIDTH * size))
        wrapped = [part for line in lines for part in wrap(line, letters, subsequent_indent="    ")]
        room = int((HEIGHT - _TOP - _MARGIN) / (_LINE_SPACING * size))
        if len(wrapped) <= room:
            break
    for number, line in enumerate(wrapped[:room]):
        pen.text((left, _TOP + number * _LINE_SPACING * size), line, _INK, _font(size))


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)
