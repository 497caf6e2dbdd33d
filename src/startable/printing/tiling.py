"""Spreads a board over pages. Each tile repeats a strip of its right and lower neighbours, which are glued on it."""

from collections.abc import Iterator
from math import ceil
from string import ascii_uppercase

from startable.kit.drawing.paper.parts import Board
from startable.kit.drawing.paper.shapes import INK, QUIET, RULE, frame, line, ring
from startable.kit.drawing.paper.typesetting import Typesetter
from startable.printing.pages import Page, Paper, Placed

OVERLAP = 6.0
_LABELS = 4.5
"""The room for marks and labels on each side of a tile."""
_TARGET = 2.0
_MAX_LOCATED = 20


def _split(paper: Paper, board: Board) -> tuple[int, int]:
    """How many columns and rows of tiles the board needs."""

    def count(length: float, room: float) -> int:
        room -= 2 * _LABELS
        return 1 if length <= room else ceil((length - OVERLAP) / (room - OVERLAP))

    _, _, width, height = paper.room
    return count(board.size[0], width), count(board.size[1], height)


def _name(column: int, row: int) -> str:
    return f"{ascii_uppercase[column]}{row + 1}"


def tiles(setter: Typesetter, upright: Paper, board: Board) -> Iterator[Page]:
    paper = min(upright, upright.sideways(), key=lambda way: _split(way, board)[0] * _split(way, board)[1])
    columns, rows = _split(paper, board)
    across, down = (board.size[0] - OVERLAP) / columns, (board.size[1] - OVERLAP) / rows
    width, height = across + OVERLAP, down + OVERLAP
    left, top, room_across, room_down = paper.room
    x, y = left + (room_across - width) / 2, top + (room_down - height) / 2
    for row in range(rows):
        for column in range(columns):
            where = f": tile {_name(column, row)} of {columns} across and {rows} down" if columns * rows > 1 else ""
            page = Page(paper, board.name + where, [board.name], joined=bool(where))
            page.placed = [
                Placed(board.art, board.size, x - column * across, y - row * down, window=(x, y, width, height))
            ]
            if column:
                words = f"Cut here, and glue on {_name(column - 1, row)}"
                page.art += _seam(setter, (x, y), height, down, words, cut=True, upright=True)
            if row:
                words = f"Cut here, and glue on {_name(column, row - 1)}"
                page.art += _seam(setter, (x, y), width, across, words, cut=True, upright=False)
            if column + 1 < columns:
                words = f"{_name(column + 1, row)} covers this strip, up to the marks"
                page.art += _seam(setter, (x + across, y), height, down, words, cut=False, upright=True)
            if row + 1 < rows:
                words = f"{_name(column, row + 1)} covers this strip, up to the marks"
                page.art += _seam(setter, (x, y + down), width, across, words, cut=False, upright=False)
            if 1 < columns * rows <= _MAX_LOCATED:
                page.art += _locator(paper, (columns, rows), (column, row))
            yield page


def _seam(
    setter: Typesetter, start: tuple[float, float], length: float, step: float, words: str, cut: bool, upright: bool
) -> str:
    """A join, drawn along the x axis and then turned. The halves of its targets meet when two tiles do."""
    art = line(f"M{-_LABELS + 1} 0H0M{length} 0h{_LABELS - 1}", INK, 0.2)
    art += line(f"M0 0H{length}", RULE, 0.12) if cut else ""
    for along in (step * 0.08, step * 0.92):
        art += ring(along, 0, _TARGET, edge=QUIET, weight=0.15)
        art += line(f"M{along} {-_TARGET - 1}v{2 * _TARGET + 2}M{along - _TARGET} 0h{2 * _TARGET}", QUIET, 0.15)
    away = -_LABELS / 2 if cut else OVERLAP + _LABELS / 2
    art += setter.label(words, length / 2, -away if upright else away, 2.5, colour=QUIET)
    return f'<g transform="translate({start[0]} {start[1]}) rotate({90 * upright})">{art}</g>'


def _locator(paper: Paper, shape: tuple[int, int], here: tuple[int, int]) -> str:
    """A small map of the tiles that marks this one, in the page's footer."""
    _, top, _, room = paper.room
    cell = min(2.4, 5 / shape[1])
    left = paper.width / 2 + 22
    return "".join(
        frame(left + c * cell, top + room + 0.8 + r * cell, cell, cell, QUIET if (c, r) == here else "none", QUIET, 0)
        for c in range(shape[0])
        for r in range(shape[1])
    )
