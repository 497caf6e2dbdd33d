"""The 7 by 7 grid, and the exits of the cards that lie in it.

Cells are numbered along the rows from a1, at the bottom left. A set of cells is an int with a bit for
each. A card's exits are an int with a bit for each side.
"""

from typing import Final

from startable.kit.bits import has as has

SIZE: Final = 7
CELLS: Final = 49
CENTRE: Final = 24
OUTSIDE: Final = -1
EVERY_CELL: Final = (1 << 49) - 1
CORNERS_CLOCKWISE: Final = (0, 42, 48, 6)
STEPS_FROM_OUTSIDE: Final = 7

NORTH: Final = 0
EAST: Final = 1
SOUTH: Final = 2
WEST: Final = 3
SIDES: Final = 4
ALL_EXITS: Final = 15

NAMES: Final[list[str]] = [f"{'abcdefg'[cell % SIZE]}{cell // SIZE + 1}" for cell in range(CELLS)]
EXIT_NAMES: Final[list[str]] = ["".join("nesw"[s] for s in range(SIDES) if exits >> s & 1) for exits in range(16)]


def name_of(cell: int) -> str:
    return "outside" if cell == OUTSIDE else NAMES[cell]


def cell_named(name: str) -> int:
    return OUTSIDE if name == "outside" else NAMES.index(name)


_EVERY_COLUMN: Final = (1 << 7) - 1
_ROW_MEMBERS: Final[list[list[list[int]]]] = [
    [[row * SIZE + column for column in range(SIZE) if has(columns, column)] for columns in range(_EVERY_COLUMN + 1)]
    for row in range(SIZE)
]
_DISTANCES: Final[list[list[int]]] = [
    [abs(one % SIZE - other % SIZE) + abs(one // SIZE - other // SIZE) for other in range(CELLS)]
    for one in range(CELLS)
]


def members(cells: int) -> list[int]:
    """The cells of a set, in order."""
    found: list[int] = []
    for row in _ROW_MEMBERS:
        if cells & _EVERY_COLUMN:
            found.extend(row[cells & _EVERY_COLUMN])
        cells >>= SIZE
    return found


def distance(one: int, other: int) -> int:
    return _DISTANCES[one][other]


def steps_to_centre(cell: int) -> int:
    return STEPS_FROM_OUTSIDE if cell == OUTSIDE else distance(cell, CENTRE)


def offsets(cell: int) -> tuple[int, int]:
    """How far a cell is from the centre along each axis, the nearer first. Cells with the same offsets are alike."""
    across, up = abs(cell % SIZE - SIZE // 2), abs(cell // SIZE - SIZE // 2)
    return min(across, up), max(across, up)


def opposite(side: int) -> int:
    return side ^ 2


def quarter_turn(exits: int) -> int:
    return (exits << 1 | exits >> 3) & ALL_EXITS


def half_turn(exits: int) -> int:
    return quarter_turn(quarter_turn(exits))


def rotated(exits: int, quarters: int) -> int:
    """The exits after that many quarter turns clockwise."""
    return (exits << quarters | exits >> (SIDES - quarters)) & ALL_EXITS


def _beyond(cell: int, side: int) -> int:
    column = cell % SIZE + (side == EAST) - (side == WEST)
    row = cell // SIZE + (side == NORTH) - (side == SOUTH)
    return row * SIZE + column if 0 <= column < SIZE and 0 <= row < SIZE else OUTSIDE


def _orientations(exits: int) -> list[int]:
    found: list[int] = []
    while exits not in found:
        found.append(exits)
        exits = quarter_turn(exits)
    return sorted(found)


_BEYOND: Final = [_beyond(cell, side) for cell in range(CELLS) for side in range(SIDES)]


def beyond(cell: int, side: int) -> int:
    """The cell across that side, or OUTSIDE at the edge."""
    return _BEYOND[cell * SIDES + side]


ORIENTATIONS: Final[list[list[int]]] = [_orientations(exits) for exits in range(16)]
"""For a card's exits, every way that the card can lie."""

NEIGHBOURS: Final[list[list[int]]] = [
    [beyond(cell, side) for side in range(SIDES) if beyond(cell, side) != OUTSIDE] for cell in range(CELLS)
]

OUTER_EXITS: Final[list[int]] = [
    sum(1 << side for side in range(SIDES) if beyond(cell, side) == OUTSIDE) for cell in range(CELLS)
]


def _side_toward(cell: int, neighbour: int) -> int:
    if abs(neighbour - cell) == SIZE:
        return NORTH if neighbour > cell else SOUTH
    return EAST if neighbour > cell else WEST


def connected(cell: int, exits: int, neighbour: int, neighbour_exits: int) -> bool:
    """Whether a pawn can pass between two cards. From outside, either outer edge of a corner will do."""
    if cell == OUTSIDE:
        return neighbour_exits & OUTER_EXITS[neighbour] != 0
    side = _side_toward(cell, neighbour)
    return has(exits, side) and has(neighbour_exits, opposite(side))
