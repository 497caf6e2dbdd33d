"""What one player expects each card to cost a pawn that crosses it."""

from typing import Final

from startable.games.void.rules import grid
from startable.games.void.rules.box import DRAIN, PIT, REFRESH, Box, Kind, exits_of, kind_of
from startable.games.void.rules.knowledge import unseen_cards
from startable.games.void.rules.table import Table

POINT: Final = 10
NEVER: Final = 100_000

_REPLACE_FROM_HAND: Final = 50
"""Replacing a card is free, but it ends the turn and a rival may lay over it."""
_REPLACE_WITHOUT_CARD: Final = 85
_PAWN_IN_THE_WAY: Final = 35
_LAID_BY_A_RIVAL: Final = 35
"""A rival who lays a card face down seldom means well."""

_STRAIGHT_ON: Final = (0b0101, 0b1010)
_A_STRAIGHT: Final = 0b0101
_A_TURN: Final = 0b0011


def can_serve(exits: int, sides: int) -> bool:
    """Whether some way of turning a card gives it an exit on each of `sides`."""
    for turned in grid.ORIENTATIONS[exits]:  # noqa: SIM110 - a loop compiles to faster code
        if turned & sides == sides:
            return True
    return False


class Toll:
    """The cost of crossing one card, by the pair of sides that the pawn uses."""

    def __init__(self, base: int, straight_extra: int, turn_extra: int, exits: int, flipped: int) -> None:
        self.base = base
        self.straight_extra = straight_extra
        self.turn_extra = turn_extra
        self.exits = exits
        self.flipped = flipped

    def across(self, sides: int) -> int:
        if self.exits & sides == sides or self.flipped & sides == sides:
            return self.base
        return self.base + (self.straight_extra if sides in _STRAIGHT_ON else self.turn_extra)

    def plus(self, extra: int) -> "Toll":
        return Toll(self.base + extra, self.straight_extra, self.turn_extra, self.exits, self.flipped)


class Chart:
    """The grid as `seat` knows it, priced for the pawn of `runner`."""

    def __init__(self, table: Table, seat: int, runner: int) -> None:
        self.box: Box = table.box
        hand = table.explorers[seat].hand if runner == seat else []
        self._replace_straight = self._replacement(hand, _A_STRAIGHT)
        self._replace_turn = self._replacement(hand, _A_TURN)

        unknown = self._expected(unseen_cards(table, seat))
        known = table.known_to(seat)
        suspect = 0
        for other, explorer in enumerate(table.explorers):
            if other != runner:
                suspect |= explorer.laid
        self.tolls: list[Toll] = []
        for cell in range(grid.CELLS):
            if not grid.has(known, cell):
                toll = unknown.plus(_LAID_BY_A_RIVAL) if grid.has(suspect, cell) else unknown
            else:
                toll = self.toll_of(table.cards[cell], grid.has(table.face_up, cell))
                if grid.has(table.occupied, cell) and cell != table.explorers[runner].cell:
                    toll = toll.plus(_PAWN_IN_THE_WAY)
            self.tolls.append(toll)

    def toll_of(self, card: int, face_up: bool) -> Toll:
        box = self.box
        kind = box.kinds[kind_of(card)]
        exits = exits_of(card)
        base = box.advance_cost * POINT
        if not face_up:
            base += self._discovery(kind)
        if kind.effect == PIT:
            return Toll(base, self._replace_straight, self._replace_turn, 0, 0)
        bore = box.bore_cost * POINT
        straight = bore if can_serve(exits, _A_STRAIGHT) else self._replace_straight
        turn = bore if can_serve(exits, _A_TURN) else self._replace_turn
        return Toll(base, straight, turn, exits, exits if face_up else grid.half_turn(exits))

    def _discovery(self, kind: Kind) -> int:
        energy = self.box.discover_cost
        if kind.effect == DRAIN:
            energy += kind.amount
        elif kind.effect == REFRESH:
            energy = max(0, energy - kind.amount)
        return energy * POINT

    def _replacement(self, hand: list[int], sides: int) -> int:
        for index in hand:
            kind = self.box.kinds[index]
            if kind.effect != PIT and can_serve(kind.exits, sides):
                return _REPLACE_FROM_HAND
        return _REPLACE_WITHOUT_CARD

    def _expected(self, pool: list[int]) -> Toll:
        base = straight = turn = 0
        for kind in self.box.kinds:
            count = pool.count(kind.index)
            base += count * self._discovery(kind)
            straight += count * self._expected_repair(kind, _A_STRAIGHT, self._replace_straight)
            turn += count * self._expected_repair(kind, _A_TURN, self._replace_turn)
        cards = len(pool)
        return Toll(self.box.advance_cost * POINT + base // cards, straight // cards, turn // cards, 0, 0)

    def _expected_repair(self, kind: Kind, sides: int, replacement: int) -> int:
        fitting = len([exits for exits in kind.orientations if exits & sides == sides])
        if kind.effect == PIT or not fitting:
            return replacement
        return self.box.bore_cost * POINT * (len(kind.orientations) - fitting) // len(kind.orientations)
