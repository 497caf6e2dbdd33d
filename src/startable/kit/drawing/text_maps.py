"""A board of hexes for a terminal: its size in words, and a drawing in the shape that the table gives it."""

from collections.abc import Sequence

from startable.kit.drawing.phrases import counted
from startable.kit.hexes import HexGrid

_LEFT = 4
"""The room for the rows' numbers."""


def extent(grid: HexGrid) -> tuple[int, int]:
    """How many columns and rows it has."""
    return ord(grid.names[-1][0]) - ord("a") + 1, max(int(name[1:]) for name in grid.names)


def size_in_words(grid: HexGrid) -> str:
    columns, rows = extent(grid)
    return f"{counted(columns, 'column')} by {counted(rows, 'row')}, with {counted(len(grid.names), 'hex')}"


def drawing(grid: HexGrid, marks: Sequence[str]) -> list[str]:
    """Lines that show up to two characters in each cell, under the columns' letters and beside the rows' numbers."""
    left, top = grid.places[0][0], min(2 * r + q for q, r in grid.places)
    canvas: dict[tuple[int, int], str] = {}

    def put(line: int, column: int, text: str) -> None:
        canvas.update({(line, column + n): character for n, character in enumerate(text)})

    for (q, r), name, mark in zip(grid.places, grid.names, marks, strict=True):
        x, y = _LEFT + 3 * (q - left), 2 * r + q - top + 2
        put(0, x + 1, name[0])
        put(2 * int(name[1:]), 0, f"{name[1:]:>2}")
        put(y - 1, x + 1, "__")
        put(y, x, f"/{mark:<2}\\")
        put(y + 1, x, "\\__/")
    height, width = (max(place[axis] for place in canvas) + 1 for axis in (0, 1))
    return ["".join(canvas.get((line, column), " ") for column in range(width)).rstrip() for line in range(height)]
