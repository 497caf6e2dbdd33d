"""Which housing, or which symbols of the transfer, the team should go for with the dice that it has."""

from typing import Final

from startable.games.ether3d6.judgement import flags
from startable.games.ether3d6.judgement.reach import Placement, Reach, placements_for_totals
from startable.games.ether3d6.rules.box import SIDES, SYMBOLS, count_faces
from startable.games.ether3d6.rules.pool import DicePool
from startable.games.ether3d6.rules.sheet import Need, Sheet

_FLAGGED: Final = 10.0
_BY_PREFERENCE: Final[list[list[int]]] = [[0, 1, 2], [0, 1], [0, 2], [1, 2], [0], [1], [2]]
"""The subsets of the open symbols to try for, the largest first."""


def difficulty(need: Need) -> float:
    """Estimates how many dice must be rolled to meet a need."""
    tries = [need.counts[symbol] * SIDES / count_faces(need.faces[symbol]) for symbol in range(SYMBOLS)]
    shared = count_faces(need.faces[0] | need.faces[1] | need.faces[2])
    return max(max(tries), sum(need.counts) * SIDES / shared)


def urgency(sheet: Sheet, housing: int, flag: str) -> float:
    """Rates a housing to produce. Hard ones rate higher, because easy ones will come up again."""
    return difficulty(sheet.housing_need(housing)) * (_FLAGGED if flag == flags.HOUSING[housing] else 1.0)


def housing_to_try(sheet: Sheet, pool: DicePool, flag: str) -> int:
    """Picks the flagged housing while it has a chance, or else the most urgent of those lacking the fewest dice."""
    rolling = any(hand.rerolls > 0 for hand in pool.hands)
    best, best_rank = 0, (0, 0.0)
    for housing in sheet.unproduced():
        shortfall = Reach(pool, sheet.housing_need(housing), 0).shortfall()
        if flag == flags.HOUSING[housing] and (rolling or not shortfall):
            return housing
        weight = urgency(sheet, housing, "")
        rank = (100 - shortfall, -weight if shortfall else weight)
        if rank > best_rank:
            best, best_rank = housing, rank
    return best


def transfer_plan(sheet: Sheet, pool: DicePool, total: int, flag: str) -> list[Placement]:
    """Placements that finish as many symbols as the dice allow, the flagged one first. Empty if they allow none."""
    symbols = sheet.untransferred()
    symbols = [symbol for symbol in symbols if flag == flags.TRANSFER[symbol]] + [
        symbol for symbol in symbols if flag != flags.TRANSFER[symbol]
    ]
    for places in _BY_PREFERENCE:
        if places[-1] < len(symbols):
            placements = placements_for_totals(pool, [symbols[place] for place in places], total)
            if placements is not None:
                return placements
    return []
