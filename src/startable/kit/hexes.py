"""A board of flat-topped hexes, with its geometry worked out once.

A place is a pair of axial coordinates: q grows to the right, r downward. Rules use cells instead, which
are indexes into `HexGrid.places`.
"""

from collections.abc import Iterable
from string import ascii_lowercase
from typing import Final

from startable.engine.errors import BadInput

Place = tuple[int, int]

NO_CELL: Final = -1
UNREACHABLE: Final = 10_000
DIRECTIONS: Final[list[Place]] = [(0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0)]
"""Clockwise from straight up."""


def distance(one: Place, other: Place) -> int:
    across, down = one[0] - other[0], one[1] - other[1]
    return (abs(across) + abs(down) + abs(across + down)) // 2


def hexagon(radius: int) -> list[Place]:
    """Every place within `radius` of the origin."""
    span = range(-radius, radius + 1)
    return [(q, r) for q in span for r in span if abs(q + r) <= radius]


def read_map(text: str, what: str) -> dict[Place, str]:
    """The symbol at each place of a map drawn as text. `what` names the map in errors.

    Each hex is one character. Neighbours in a column are two lines apart, and the next column is two
    characters to the right and one line up or down, as the hexes themselves lie:

          b
        a   c
          d
    """
    marks = [
        (line, column, symbol)
        for line, row in enumerate(text.splitlines())
        for column, symbol in enumerate(row)
        if symbol == "\t" or not symbol.isspace()
    ]
    if not marks:
        raise BadInput(f"{what} is empty.")
    symbols: dict[Place, str] = {}
    for line, column, symbol in marks:
        if symbol == "\t":
            raise BadInput(f"{what}, line {line + 1}: use spaces, not tabs.")
        across, down = column - marks[0][1], line - marks[0][0]
        if across % 2 or (down - across // 2) % 2:
            raise BadInput(f"{what}, line {line + 1}, character {column + 1}: {symbol!r} lies between two hexes.")
        symbols[across // 2, (down - across // 2) // 2] = symbol
    return symbols


class HexGrid:
    def __init__(self, places: Iterable[Place]) -> None:
        self.places: list[Place] = sorted(places)
        self._cells = {place: cell for cell, place in enumerate(self.places)}
        self.around = [[self.cell_at((q + dq, r + dr)) for dq, dr in DIRECTIONS] for q, r in self.places]
        """For each cell, the cell in each direction, or NO_CELL."""
        self.neighbours = [[cell for cell in cells if cell != NO_CELL] for cells in self.around]
        self._distances: list[list[int]] = []
        left = min(q for q, _ in self.places)
        top = min(2 * r + q for q, r in self.places)
        if self.places[-1][0] - left >= len(ascii_lowercase):
            raise BadInput(f"A map has at most {len(ascii_lowercase)} columns.")
        self.names = [f"{ascii_lowercase[q - left]}{(2 * r + q - top) // 2 + 1}" for q, r in self.places]
        """Columns are lettered from the left and rows numbered from the top, as in "c4"."""

    @property
    def distances(self) -> list[list[int]]:
        """The distance between each two cells, ignoring obstacles. It is slow, so it is computed on first use."""
        if not self._distances:
            self._distances = [[distance(one, other) for other in self.places] for one in self.places]
        return self._distances

    def cell_at(self, place: Place) -> int:
        return self._cells.get(place, NO_CELL)

    def steps_from(self, start: int, passable: list[bool]) -> list[int]:
        """The fewest steps to each cell through passable ones, or UNREACHABLE."""
        steps = [UNREACHABLE] * len(self.places)
        steps[start] = 0
        queue = [start]
        for cell in queue:
            for onward in self.neighbours[cell]:
                if passable[onward] and steps[onward] == UNREACHABLE:
                    steps[onward] = steps[cell] + 1
                    queue.append(onward)
        return steps
