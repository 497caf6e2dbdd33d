"""The exact odds of a roll, before Tactics, Focus and Switches. Each critical block takes the strongest die."""

from functools import lru_cache
from typing import Final

from startable.games.aristeia.rules import dice, pools, roll_states
from startable.games.aristeia.rules.dice import Pool
from startable.games.aristeia.rules.roll_sides import Roll
from startable.games.aristeia.rules.states import STUNNED
from startable.games.aristeia.rules.table import Table

_MAX_ODDS: Final = 5000
_MAX_THROWS: Final = 500
_NEITHER: Final = (False, False)
_PAIR_BITS: Final = 12

_Totals = dict[int, int]
"""How many throws show each set of symbols."""


class Odds:
    def __init__(self, ways: dict[tuple[int, int], int]) -> None:
        self.ways = ways
        """How many throws leave the two sides with each pair of successes."""
        self.throws = sum(ways.values())
        self._first = self._at_least(0)
        self._second = self._at_least(1)

    def deals(self, least: int) -> float:
        """The chance that the first side has at least so many successes left."""
        return self._first[least] if least < len(self._first) else 0.0

    def takes(self, least: int) -> float:
        return self._second[least] if least < len(self._second) else 0.0

    def _at_least(self, side: int) -> list[float]:
        counts = [0] * (1 + max([pair[side] for pair in self.ways]))
        for pair, count in self.ways.items():
            counts[pair[side]] += count
        return [sum(counts[least:]) / self.throws for least in range(len(counts))]


def _throws(faces: list[int], pool: Pool, struck: int, stunned: bool) -> dict[int, _Totals]:
    """By the count of critical blocks, the totals without the `struck` strongest dice."""
    ways: dict[tuple[int, ...], _Totals] = {(): {pool.fixed: 1}}
    for kind in pool.dice:
        onward: dict[tuple[int, ...], _Totals] = {}
        for strongest, totals in ways.items():
            for shown in faces[kind * dice.SIDES : (kind + 1) * dice.SIDES]:
                face, held = shown - dice.SPECIAL * dice.count(shown, dice.SPECIAL), strongest
                if struck and not dice.count(face, dice.CRITICAL_BLOCK):
                    ranked = sorted([*strongest, face], key=dice.strength, reverse=True)
                    face, held = sum(ranked[struck:]), tuple(ranked[:struck])
                sums = onward.setdefault(held, {})
                for total, count in totals.items():
                    sums[total + face] = sums.get(total + face, 0) + count
        ways = onward
    found: dict[int, _Totals] = {}
    for totals in ways.values():
        for total, count in totals.items():
            sums = found.setdefault(dice.count(total, dice.CRITICAL_BLOCK), {})
            left = dice.without(total, dice.SUCCESS) if stunned else total
            sums[left] = sums.get(left, 0) + count
    return found


class OddsCache:
    """Gives the odds of rolls with one set of dice, and caches them. A full cache starts afresh."""

    def __init__(self, faces: list[int]) -> None:
        self._faces = faces
        self._odds: dict[tuple[int, int, int, int, int], Odds] = {}
        self._throws: dict[tuple[int, int, int, bool], dict[int, _Totals]] = {}

    def of_pools(self, first: Pool, second: Pool, answered: bool, stunned: tuple[bool, bool] = _NEITHER) -> Odds:
        """`stunned` says which of the two sides lose a success after the critical blocks."""
        terms = int(answered) + 2 * int(stunned[0]) + 4 * int(stunned[1])
        key = (first.counts, first.fixed, second.counts, second.fixed, terms)
        odds = self._odds.get(key)
        if odds is None:
            if len(self._odds) >= _MAX_ODDS:
                self._odds.clear()
            odds = self._odds[key] = self._work_out(first, second, answered, stunned)
        return odds

    def of_roll(self, table: Table, roll: Roll) -> Odds:
        first, second = pools.pools(table, roll)
        stunned = roll_states.has(table, roll, roll.seat, STUNNED), roll_states.has(table, roll, 1 - roll.seat, STUNNED)
        return self.of_pools(first, second, roll.answered, stunned)

    def _work_out(self, first: Pool, second: Pool, answered: bool, stunned: tuple[bool, bool]) -> Odds:
        ways: dict[int, int] = {}
        for own_blocks in self._thrown(first, 0, stunned[0]):
            for rival_blocks, rivals in self._thrown(second, own_blocks, stunned[1]).items():
                for own, count in self._thrown(first, rival_blocks, stunned[0])[own_blocks].items():
                    for rival, rival_count in rivals.items():
                        taken = dice.successes_left(rival, own) if answered else 0
                        pair = (taken << _PAIR_BITS) + dice.successes_left(own, rival)
                        ways[pair] = ways.get(pair, 0) + count * rival_count
        return Odds({(pair % (1 << _PAIR_BITS), pair >> _PAIR_BITS): count for pair, count in ways.items()})

    def _thrown(self, pool: Pool, struck: int, stunned: bool) -> dict[int, _Totals]:
        key = (pool.counts, pool.fixed, struck, stunned)
        found = self._throws.get(key)
        if found is None:
            if len(self._throws) >= _MAX_THROWS:
                self._throws.clear()
            found = self._throws[key] = _throws(self._faces, pool, struck, stunned)
        return found


@lru_cache(maxsize=4)
def odds_of(faces: tuple[int, ...]) -> OddsCache:
    """Games with the same dice share their odds."""
    return OddsCache(list(faces))
