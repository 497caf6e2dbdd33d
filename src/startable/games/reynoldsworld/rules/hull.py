"""The squares of a ship, and where the building rules allow a system.

A square is a number: six to a row, from the bottom left. A set of squares has one bit for each.
"""

from string import ascii_lowercase
from typing import Final

from startable.kit.bits import has as has

COLUMNS: Final = 6
"""One for each face of the impact die."""
MAX_ROWS: Final = 10
SQUARES: Final = COLUMNS * MAX_ROWS

ENGINE_ROW: Final = (1 << COLUMNS) - 1
TANK_ROW: Final = ENGINE_ROW << COLUMNS
LOWEST_DECK: Final = TANK_ROW << COLUMNS
FOUNDATIONS: Final = ENGINE_ROW | TANK_ROW
"""The squares of the engines and tanks. The rows above them are the decks."""
FOUNDATION_ROWS: Final = 2
FIRST_COLUMN: Final[int] = sum(1 << row * COLUMNS for row in range(MAX_ROWS))
_BUT_FIRST_COLUMN: Final[int] = FIRST_COLUMN * (ENGINE_ROW - 1)
_BUT_LAST_COLUMN: Final[int] = FIRST_COLUMN * (ENGINE_ROW >> 1)
_BUT_TOP_ROW: Final = (1 << SQUARES - COLUMNS) - 1

NAMES: Final[list[str]] = [f"{square % COLUMNS + 1}{ascii_lowercase[square // COLUMNS]}" for square in range(SQUARES)]
"""The column's die face, then the row's letter: engines are 1a to 6a."""
BY_NAME: Final[dict[str, int]] = {name: square for square, name in enumerate(NAMES)}

_NEW_COLUMN: Final = 2
"""What a new column costs: its engine and its tank."""
_ANYWHERE: Final = _NEW_COLUMN + 2
"""The most that one system can cost: itself, a neighbour and a new column."""


def count(squares: int) -> int:
    return squares.bit_count()


def topmost(squares: int) -> int:
    """The last square of a set, or -1 if it is empty."""
    return squares.bit_length() - 1


def each(squares: int) -> list[int]:
    """The squares of a set, from the bottom up."""
    found: list[int] = []
    while squares:
        lowest = squares & -squares
        found.append(topmost(lowest))
        squares ^= lowest
    return found


def column(index: int) -> int:
    return FIRST_COLUMN << index


def beside(squares: int) -> int:
    """Every square that shares a side with one of these."""
    sideways = (squares & _BUT_LAST_COLUMN) << 1 | (squares & _BUT_FIRST_COLUMN) >> 1
    return sideways | (squares & _BUT_TOP_ROW) << COLUMNS | squares >> COLUMNS


def whole_columns(squares: int) -> int:
    """Every square of each column that holds one of these."""
    squares |= squares >> 8 * COLUMNS
    squares |= squares >> 4 * COLUMNS
    squares |= squares >> 2 * COLUMNS
    squares |= squares >> COLUMNS
    # Shifts, because compiled code multiplies numbers of this size as Python objects: 5% of a random step.
    squares &= ENGINE_ROW
    squares |= squares << COLUMNS
    squares |= squares << 2 * COLUMNS
    squares |= squares << 4 * COLUMNS
    return squares | squares << 2 * COLUMNS


def missing_foundations(built: int) -> int:
    """The engines and tanks that are still needed: a column with any system in it must have both."""
    return whole_columns(built) & FOUNDATIONS & ~built


def isolated(built: int) -> int:
    """The systems that touch no other, which the rules forbid."""
    return built & ~beside(built)


def is_legal(built: int) -> bool:
    return missing_foundations(built) == 0 and isolated(built) == 0


def buildable(built: int, left: int, grid: int) -> int:
    """The squares of `grid` where a system still lets the ship be legal after at most `left` more, itself included."""
    missing = missing_foundations(built)
    return _finishes(built | missing, whole_columns(built), left - count(missing), grid) & grid & ~built


def _finishes(built: int, columns: int, left: int, grid: int) -> int:
    """The squares of every legal ship that adds at most `left` systems to these, whose foundations are complete."""
    if left < 0:
        return 0
    alone = isolated(built)
    if alone == 0:
        return built | _extensions(built, columns, left)
    if left == 0:
        return 0
    if left >= _ANYWHERE and left - count(alone) >= _ANYWHERE:
        return grid
    found = 0
    partners = beside(alone & -alone) & grid
    while partners:
        partner = partners & -partners
        partners ^= partner
        if partner & columns:
            found |= _finishes(built | partner, columns, left - 1, grid)
        else:
            added = whole_columns(partner)
            found |= _finishes(built | partner | added & FOUNDATIONS, columns | added, left - 1 - _NEW_COLUMN, grid)
    return found


def _extensions(built: int, columns: int, left: int) -> int:
    """Where a legal ship can grow with `left` systems to spend."""
    if left == 0:
        return 0
    if left == 1:
        return columns & beside(built)
    if left == _NEW_COLUMN:
        return columns | FOUNDATIONS
    if left == _NEW_COLUMN + 1:
        return columns | FOUNDATIONS | LOWEST_DECK | beside(built)
    return (1 << SQUARES) - 1
