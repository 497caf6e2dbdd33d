"""What one player expects each card to cost a pawn that crosses it."""

from typing import Final

from startable.games.void.rules import grid
from startable.games.void.rules.box import DRAIN, PIT, REFRESH, Box, Kind, card_of
from startable.games.void.rules.knowledge import unseen_counts
from startable.games.void.rules.table import Table

POINT: Final = 10
NEVER: Final = 100_000

_REPLACE_FROM_HAND: Final = 50
"""Replacing a card is free, but it ends the turn and a rival may lay over it."""
REPLACE_WITHOUT_CARD: Final = 85
_PAWN_IN_THE_WAY: Final = 35
_LAID_BY_A_RIVAL: Final = 35
"""A rival who lays a card face down seldom means well."""

_NORTH_SOUTH: Final = 0b0101
_EAST_WEST: Final = 0b1010
_A_TURN: Final = 0b0011
_SETS_OF_SIDES: Final = 16


def can_serve(exits: int, sides: int) -> bool:
    """Whether some way of turning a card gives it an exit on each of `sides`."""
    for turned in grid.ORIENTATIONS[exits]:  # noqa: SIM110 - a loop compiles to faster code
        if turned & sides == sides:
            return True
    return False


class Toll:
    """The cost of crossing one card."""

    def __init__(self, across: list[int]) -> None:
        self.across = across
        """By the set of sides that the pawn uses."""

    def plus(self, extra: int) -> "Toll":
        return Toll([cost + extra for cost in self.across])


def _toll(base: int, straight_extra: int, turn_extra: int, exits: int, flipped: int) -> Toll:
    across: list[int] = []
    for sides in range(_SETS_OF_SIDES):
        if exits & sides == sides or flipped & sides == sides:
            across.append(base)
        else:
            across.append(base + (straight_extra if sides == _NORTH_SOUTH or sides == _EAST_WEST else turn_extra))
    return Toll(across)


class _Tariff:
    """The toll of every card, for a player who can replace a straight and a turn at those prices."""

    def __init__(self, box: Box, straight: int, turn: int) -> None:
        self._box = box
        self._straight = straight
        self._turn = turn
        self._discoveries = [_discovery(box, kind) for kind in box.kinds]
        self._straight_repairs = [self._expected_repair(kind, _NORTH_SOUTH, straight) for kind in box.kinds]
        self._turn_repairs = [self._expected_repair(kind, _A_TURN, turn) for kind in box.kinds]
        self.face_up = [Toll([])] * card_of(len(box.kinds), 0)
        self.face_down = self.face_up.copy()
        for kind in box.kinds:
            for exits in kind.orientations:
                self.face_up[card_of(kind.index, exits)] = self._known(kind, exits, True)
                self.face_down[card_of(kind.index, exits)] = self._known(kind, exits, False)

    def unknown(self, counts: list[int]) -> Toll:
        """The mean over the cards that it could be, counted by kind."""
        base = straight = turn = cards = 0
        for kind, count in enumerate(counts):
            base += count * self._discoveries[kind]
            straight += count * self._straight_repairs[kind]
            turn += count * self._turn_repairs[kind]
            cards += count
        return _toll(self._box.advance_cost * POINT + base // cards, straight // cards, turn // cards, 0, 0)

    def _known(self, kind: Kind, exits: int, face_up: bool) -> Toll:
        base = self._box.advance_cost * POINT + (0 if face_up else self._discoveries[kind.index])
        if kind.effect == PIT:
            return _toll(base, self._straight, self._turn, 0, 0)
        bore = self._box.bore_cost * POINT
        straight = bore if can_serve(exits, _NORTH_SOUTH) else self._straight
        turn = bore if can_serve(exits, _A_TURN) else self._turn
        return _toll(base, straight, turn, exits, exits if face_up else grid.half_turn(exits))

    def _expected_repair(self, kind: Kind, sides: int, replacement: int) -> int:
        fitting = len([exits for exits in kind.orientations if exits & sides == sides])
        if kind.effect == PIT or not fitting:
            return replacement
        return self._box.bore_cost * POINT * (len(kind.orientations) - fitting) // len(kind.orientations)


def _discovery(box: Box, kind: Kind) -> int:
    energy = box.discover_cost
    if kind.effect == DRAIN:
        energy += kind.amount
    elif kind.effect == REFRESH:
        energy = max(0, energy - kind.amount)
    return energy * POINT


class Prices:
    """All that depends on the box alone, worked out once."""

    def __init__(self, box: Box) -> None:
        self.box = box
        prices = (REPLACE_WITHOUT_CARD, _REPLACE_FROM_HAND)
        self._tariffs = [_Tariff(box, straight, turn) for turn in prices for straight in prices]
        self._serves = [
            0 if kind.effect == PIT else can_serve(kind.exits, _NORTH_SOUTH) + 2 * can_serve(kind.exits, _A_TURN)
            for kind in box.kinds
        ]

    def with_hand(self, hand: list[int]) -> _Tariff:
        serves = 0
        for kind in hand:
            serves |= self._serves[kind]
        return self._tariffs[serves]


class Chart:
    """The grid as `seat` knows it, priced for the pawn of `runner`."""

    def __init__(self, prices: Prices, table: Table, seat: int, runner: int) -> None:
        self.box: Box = table.box
        self._tariff = tariff = prices.with_hand(table.explorers[seat].hand if runner == seat else [])
        unknown = tariff.unknown(unseen_counts(table, seat))
        known = table.known_to(seat)
        suspect = 0
        for other, explorer in enumerate(table.explorers):
            if other != runner:
                suspect |= explorer.laid
        self.tolls = [unknown] * grid.CELLS
        if suspect & ~known:
            suspicious = unknown.plus(_LAID_BY_A_RIVAL)
            for cell in grid.members(suspect & ~known):
                self.tolls[cell] = suspicious
        for cell in grid.members(known):
            toll = self.toll_of(table.cards[cell], grid.has(table.face_up, cell))
            in_the_way = grid.has(table.occupied, cell) and cell != table.explorers[runner].cell
            self.tolls[cell] = toll.plus(_PAWN_IN_THE_WAY) if in_the_way else toll

    def toll_of(self, card: int, face_up: bool) -> Toll:
        return self._tariff.face_up[card] if face_up else self._tariff.face_down[card]
