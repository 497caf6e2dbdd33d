"""What this round's dice could still complete, if everyone placed them for it."""

from typing import Final

from startable.games.ether3d6.rules.box import SYMBOLS
from startable.games.ether3d6.rules.pool import DicePool
from startable.games.ether3d6.rules.sheet import Need
from startable.kit.bits import has

_GROUPS: Final = 1 << SYMBOLS
"""The number of groups of symbols. A group is a bit mask."""


def _supply(dice: list[int], room: list[int], need: Need) -> list[int]:
    """For each group of symbols, the most fitting dice that one hand can put on them (König's theorem)."""
    supply = [0] * _GROUPS
    for group in range(1, _GROUPS):
        faces = 0
        most = len(dice)
        for symbol in range(SYMBOLS):
            if has(group, symbol):
                faces |= need.faces[symbol]
                most = min(most, supply[group & ~(1 << symbol)] + room[symbol])
        fitting = 0
        for face in dice:
            fitting += faces >> face & 1
        supply[group] = min(most, fitting)
    return supply


class Reach:
    """Measures how many dice a need lacks, for one seat's choices with the others' dice as they are."""

    def __init__(self, pool: DicePool, need: Need, seat: int) -> None:
        self._need = need
        self._dice = pool.hands[seat].dice()
        self._room = [pool.room(seat, symbol) for symbol in range(SYMBOLS)]
        self._lacking = [0] * _GROUPS
        """For each group of symbols, the dice that neither the table nor the other hands supply."""
        for symbol in range(SYMBOLS):
            lacking = need.counts[symbol] - pool.hits(symbol, need.faces[symbol])
            for group in range(_GROUPS):
                if has(group, symbol):
                    self._lacking[group] += lacking
        for other, hand in enumerate(pool.hands):
            if other != seat:
                supply = _supply(hand.dice(), [pool.room(other, symbol) for symbol in range(SYMBOLS)], need)
                for group in range(_GROUPS):
                    self._lacking[group] -= supply[group]

    def shortfall(self) -> int:
        """How many more fitting dice it would take. At 0 the need can be met."""
        return self.shortfall_with(self._dice)

    def shortfall_with(self, dice: list[int]) -> int:
        return self._worst_gap(_supply(dice, self._room, self._need), 0)

    def shortfall_after(self, symbol: int, face: int) -> int:
        """The shortfall once the seat has placed that die."""
        dice, room = self._dice.copy(), self._room.copy()
        dice.remove(face)
        room[symbol] -= 1
        return self._worst_gap(_supply(dice, room, self._need), (self._need.faces[symbol] >> face & 1) << symbol)

    def _worst_gap(self, supply: list[int], gaining: int) -> int:
        """The most that any group lacks, with this supply and one more die on the group of symbols `gaining`."""
        worst = 0
        for group in range(1, _GROUPS):
            worst = max(worst, self._lacking[group] - supply[group] - (group & gaining != 0))
        return worst

    def needed_dice(self) -> list[int]:
        """A smallest part of the seat's dice that brings the need as near as all of them do."""
        dice, shortfall = self._dice.copy(), self.shortfall()
        for face in sorted(self._dice, key=self._uses):
            dice.remove(face)
            if self.shortfall_with(dice) > shortfall:
                dice.append(face)
        return dice

    def _uses(self, face: int) -> int:
        return sum(faces >> face & 1 for faces in self._need.faces)


def within_reach(pool: DicePool, need: Need) -> bool:
    return Reach(pool, need, 0).shortfall() == 0


class Placement:
    def __init__(self, seat: int, symbol: int, face: int) -> None:
        self.seat = seat
        self.symbol = symbol
        self.face = face


def best_total(pool: DicePool, symbol: int) -> int:
    total = sum(pool.row(symbol))
    for seat, hand in enumerate(pool.hands):
        total += sum(hand.dice()[::-1][: pool.room(seat, symbol)])
    return total


def placements_for_totals(pool: DicePool, symbols: list[int], total: int) -> list[Placement] | None:
    """Placements that bring each of `symbols` to `total`, or None if there are none."""
    if any(best_total(pool, symbol) < total for symbol in symbols):
        return None
    spaces: list[Placement] = []
    for symbol in symbols:
        for seat in range(len(pool.hands)):
            spaces.extend([Placement(seat, symbol, 0) for _ in range(pool.room(seat, symbol))])
    # Only each hand's highest dice can matter.
    hands = [
        hand.dice()[::-1][: len([space for space in spaces if space.seat == seat])]
        for seat, hand in enumerate(pool.hands)
    ]
    lacking = [total - sum(pool.row(symbol)) if symbol in symbols else 0 for symbol in range(SYMBOLS)]
    return spaces if _fill(spaces, 0, hands, lacking) else None


def _fill(spaces: list[Placement], filled: int, hands: list[list[int]], lacking: list[int]) -> bool:
    if sum(max(0, pips) for pips in lacking) > sum(face for hand in hands for face in hand):
        return False
    if filled == len(spaces):
        return True
    space = spaces[filled]
    closes_row = filled + 1 == len(spaces) or spaces[filled + 1].symbol != space.symbol
    hand = hands[space.seat]
    for face in sorted(set(hand), reverse=True):
        if closes_row and face < lacking[space.symbol]:
            break
        space.face = face
        hand.remove(face)
        lacking[space.symbol] -= face
        if _fill(spaces, filled + 1, hands, lacking):
            return True
        lacking[space.symbol] += face
        hand.append(face)
    return False
