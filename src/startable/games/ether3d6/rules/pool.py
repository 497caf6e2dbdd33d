"""The dice of one round: each player's hand, and the intention table."""

from typing import Final

from mypy_extensions import mypyc_attr

from startable.games.ether3d6.rules.box import SYMBOLS, TECHNICIANS
from startable.games.ether3d6.rules.sheet import Need
from startable.kit.bits import has

EMPTY: Final = 0
NO_TECHNICIAN: Final = -1


@mypyc_attr(acyclic=True)
class Hand:
    """A player's dice that are not on the intention table: four for each technician that they run."""

    def __init__(self, loose: list[int], rerolls: int) -> None:
        self.loose = loose
        """The dice that are not set aside, in ascending order."""
        self.rerolls = rerolls
        self.held: list[int] = []
        """Set aside since the last roll, in that order."""
        self.kept: list[int] = []
        """Set aside before the last roll. Only these can be released, so holding cannot go round in circles."""

    def copy(self) -> "Hand":
        other = Hand(self.loose.copy(), self.rerolls)
        other.held = self.held.copy()
        other.kept = self.kept.copy()
        return other

    def dice(self) -> list[int]:
        return sorted(self.loose + self.held + self.kept) if self.held or self.kept else self.loose.copy()


@mypyc_attr(acyclic=True)
class DicePool:
    def __init__(self, owners: list[int], hands: list[Hand], slots: list[int]) -> None:
        self.owners = owners
        """The seat that runs each technician this round."""
        self.hands = hands
        self.slots = slots
        """The intention table, a row of technicians for each symbol."""

    def copy(self) -> "DicePool":
        return DicePool(self.owners, [hand.copy() for hand in self.hands], self.slots.copy())

    def shown(self, symbol: int, technician: int) -> int:
        return self.slots[symbol * TECHNICIANS + technician]

    def row(self, symbol: int) -> list[int]:
        return self.slots[symbol * TECHNICIANS : (symbol + 1) * TECHNICIANS]

    def column(self, technician: int) -> list[int]:
        return [self.shown(symbol, technician) for symbol in range(SYMBOLS)]

    def room(self, seat: int, symbol: int) -> int:
        """How many more dice `seat` must put on a symbol."""
        room = 0
        for technician in range(TECHNICIANS):
            if self.owners[technician] == seat and self.shown(symbol, technician) == EMPTY:
                room += 1
        return room

    def next_technician(self, seat: int, symbol: int) -> int:
        """The technician who gets the seat's next die on a symbol: of the seat's own, the one with the fewest dice.

        So a player's first dice go to different technicians, and row by row any arrangement can be made.
        """
        best, most = NO_TECHNICIAN, 0
        for technician in range(TECHNICIANS):
            if self.owners[technician] == seat and self.shown(symbol, technician) == EMPTY:
                spaces = 0
                for other in range(SYMBOLS):
                    if self.shown(other, technician) == EMPTY:
                        spaces += 1
                if spaces > most:
                    best, most = technician, spaces
        return best

    def place(self, seat: int, symbol: int, face: int) -> None:
        self.hands[seat].loose.remove(face)
        self.slots[symbol * TECHNICIANS + self.next_technician(seat, symbol)] = face

    def hits(self, symbol: int, faces: int) -> int:
        """How many dice on a symbol show one of `faces`."""
        hits = 0
        for technician in range(TECHNICIANS):
            face = self.shown(symbol, technician)
            if face != EMPTY and has(faces, face):
                hits += 1
        return hits

    def meets(self, need: Need) -> bool:
        return all(self.hits(symbol, need.faces[symbol]) >= need.counts[symbol] for symbol in range(SYMBOLS))


def empty_slots() -> list[int]:
    return [EMPTY] * (SYMBOLS * TECHNICIANS)
