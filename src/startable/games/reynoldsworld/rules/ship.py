"""One ark: its systems, their damage and its cargo. Each is a set of squares."""

from typing import Final

from mypy_extensions import mypyc_attr

from startable.games.reynoldsworld.rules import hull

ENGINE: Final = 0
TANK: Final = 1
REACTOR: Final = 2
HOLD: Final = 3
SHIELD: Final = 4
KINDS: Final[list[str]] = ["engine", "tank", "reactor", "hold", "shield"]

_UNMARKED: Final[list[int]] = [0] * hull.SQUARES


def kinds_for(square: int) -> list[int]:
    """Engines fill the bottom row and tanks the second. Nothing else goes there, and they go nowhere else."""
    if hull.has(hull.ENGINE_ROW, square):
        return [ENGINE]
    return [TANK] if hull.has(hull.TANK_ROW, square) else [REACTOR, HOLD, SHIELD]


@mypyc_attr(acyclic=True)
class Ship:
    def __init__(self) -> None:
        self.built = 0
        self.reactors = 0
        self.holds = 0
        self.shields = 0
        self.lost = 0
        """The systems that are crossed out."""
        self.colonists = 0
        self.supplies = 0
        self.circles = _UNMARKED
        """By square, a shield's hits or a reactor's overloads. Replaced and never changed, so copies share it."""

    def copy(self) -> "Ship":
        other = Ship()
        other.built = self.built
        other.reactors = self.reactors
        other.holds = self.holds
        other.shields = self.shields
        other.lost = self.lost
        other.colonists = self.colonists
        other.supplies = self.supplies
        other.circles = self.circles
        return other

    def add(self, kind: int, square: int) -> None:
        bit = 1 << square
        self.built |= bit
        if kind == REACTOR:
            self.reactors |= bit
        elif kind == HOLD:
            self.holds |= bit
        elif kind == SHIELD:
            self.shields |= bit

    def kind_at(self, square: int) -> int:
        if hull.has(hull.FOUNDATIONS, square):
            return ENGINE if square < hull.COLUMNS else TANK
        if hull.has(self.holds, square):
            return HOLD
        return SHIELD if hull.has(self.shields, square) else REACTOR

    def working(self, squares: int) -> int:
        return squares & self.built & ~self.lost

    def cargo(self) -> int:
        return self.colonists | self.supplies

    def empty_holds(self) -> int:
        return self.working(self.holds) & ~self.cargo()

    def max_boost(self) -> int:
        if self.working(self.reactors) == 0:
            return 0
        return min(hull.count(self.working(hull.ENGINE_ROW)), hull.count(self.working(hull.TANK_ROW)))

    def exposed(self, column: int) -> int:
        """The square that an impact in this column strikes, or -1."""
        return hull.topmost(self.working(hull.column(column)))

    def fill_circle(self, square: int) -> int:
        """Returns how many are now filled."""
        self.circles = self.circles.copy()
        self.circles[square] += 1
        return self.circles[square]

    def empty(self, squares: int) -> None:
        self.colonists &= ~squares
        self.supplies &= ~squares

    def cross_out(self, square: int) -> None:
        self.lost |= 1 << square
        self.empty(1 << square)
