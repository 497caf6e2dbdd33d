"""The exact odds of a roll, before Tactics, Focus and Switches. Each critical block takes the strongest die."""

from functools import lru_cache, partial
from typing import Final

from startable.games.aristeia.rules import dice, pools, roll_states
from startable.games.aristeia.rules.box import Box
from startable.games.aristeia.rules.dice import Pool
from startable.games.aristeia.rules.roll_sides import Roll
from startable.games.aristeia.rules.states import STUNNED
from startable.games.aristeia.rules.table import Table

_MAX_CACHED: Final = 5000
_NEITHER: Final = (False, False)


class Odds:
    def __init__(self, ways: dict[tuple[int, int], int]) -> None:
        self.ways = ways
        """How many throws leave the two sides with each pair of successes."""
        self.throws = sum(ways.values())
        most = max(max(pair) for pair in ways)
        self._first = [sum(n for pair, n in ways.items() if pair[0] >= least) for least in range(most + 1)]
        self._second = [sum(n for pair, n in ways.items() if pair[1] >= least) for least in range(most + 1)]

    def deals(self, least: int) -> float:
        """The chance that the first side has at least so many successes left."""
        return self._first[least] / self.throws if least < len(self._first) else 0.0

    def takes(self, least: int) -> float:
        return self._second[least] / self.throws if least < len(self._second) else 0.0


def _throws(faces: list[int], pool: Pool, struck: int, stunned: bool = False) -> dict[tuple[int, int], int]:
    """How many throws show each count of critical blocks and, without the `struck` strongest dice, each total."""
    ways: dict[tuple[int, tuple[int, ...]], int] = {(pool.fixed, ()): 1}
    for kind in pool.dice:
        onward: dict[tuple[int, tuple[int, ...]], int] = {}
        for (total, strongest), count in ways.items():
            for shown in faces[kind * dice.SIDES : (kind + 1) * dice.SIDES]:
                face = shown - dice.SPECIAL * dice.count(shown, dice.SPECIAL)
                if dice.count(face, dice.CRITICAL_BLOCK):
                    key = (total + face, strongest)
                else:
                    ranked = sorted([*strongest, face], key=dice.strength, reverse=True)
                    key = (total + sum(ranked[struck:]), tuple(ranked[:struck]))
                onward[key] = onward.get(key, 0) + count
        ways = onward
    totals: dict[tuple[int, int], int] = {}
    for (total, _), count in ways.items():
        pair = (dice.count(total, dice.CRITICAL_BLOCK), dice.without(total, dice.SUCCESS) if stunned else total)
        totals[pair] = totals.get(pair, 0) + count
    return totals


def work_out(
    faces: list[int], first: Pool, second: Pool, answered: bool, stunned: tuple[bool, bool] = _NEITHER
) -> Odds:
    """`stunned` says which of the two sides lose a success after the critical blocks."""
    ways: dict[tuple[int, int], int] = {}
    for own_blocks in {blocks for blocks, _ in _throws(faces, first, 0)}:
        seconds = _throws(faces, second, own_blocks, stunned[1])
        for rival_blocks in {blocks for blocks, _ in seconds}:
            rivals = [(total, count) for (blocks, total), count in seconds.items() if blocks == rival_blocks]
            for (blocks, own), count in _throws(faces, first, rival_blocks, stunned[0]).items():
                if blocks != own_blocks:
                    continue
                for rival, rival_count in rivals:
                    pair = (dice.successes_left(own, rival), dice.successes_left(rival, own) if answered else 0)
                    ways[pair] = ways.get(pair, 0) + count * rival_count
    return Odds(ways)


def _work_out_by_key(
    faces: list[int],
    own: tuple[int, ...],
    own_fixed: int,
    rival: tuple[int, ...],
    rival_fixed: int,
    answered: bool,
    stunned: tuple[bool, bool],
) -> Odds:
    return work_out(faces, Pool(list(own), own_fixed), Pool(list(rival), rival_fixed), answered, stunned)


class OddsCache:
    """Gives the odds of rolls with one box's dice, and caches them."""

    def __init__(self, box: Box) -> None:
        self._odds = lru_cache(_MAX_CACHED)(partial(_work_out_by_key, box.faces))

    def of_pools(self, first: Pool, second: Pool, answered: bool, stunned: tuple[bool, bool] = _NEITHER) -> Odds:
        return self._odds(tuple(first.dice), first.fixed, tuple(second.dice), second.fixed, answered, stunned)

    def of_roll(self, table: Table, roll: Roll) -> Odds:
        first, second = pools.pools(table, roll)
        stunned = roll_states.has(table, roll, roll.seat, STUNNED), roll_states.has(table, roll, 1 - roll.seat, STUNNED)
        return self.of_pools(first, second, roll.answered, stunned)
