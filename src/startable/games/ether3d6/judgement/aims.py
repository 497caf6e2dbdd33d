"""Which housing, or which symbols of the transfer, the team should go for with the dice that it has."""

from typing import Final

from startable.games.ether3d6.judgement import flags
from startable.games.ether3d6.judgement.reach import Placement, Reach, way_to_totals
from startable.games.ether3d6.rules.bench import Bench
from startable.games.ether3d6.rules.box import SIDES, SYMBOLS, faces_in
from startable.games.ether3d6.rules.sheet import Need, Sheet

_FLAGGED: Final = 10.0


def hardness(need: Need) -> float:
    """Roughly, how many dice it takes to find the ones that fit."""
    tries = [need.counts[symbol] * SIDES / len(faces_in(need.faces[symbol])) for symbol in range(SYMBOLS)]
    shared = len(faces_in(need.faces[0] | need.faces[1] | need.faces[2]))
    return max(max(tries), sum(need.counts) * SIDES / shared)


def urgency(sheet: Sheet, housing: int, flag: str) -> float:
    """Easy housings will come up again, so a hard one is taken while it is there."""
    return hardness(sheet.housing_need(housing)) * (_FLAGGED if flag == flags.HOUSING[housing] else 1.0)


def housing_to_try(sheet: Sheet, bench: Bench, flag: str) -> int:
    """The flagged one while it has a chance; otherwise the most urgent of those that lack the fewest dice."""
    rolling = any(hand.rerolls > 0 for hand in bench.hands)
    best, best_rank = 0, (0, 0.0)
    for housing in sheet.unproduced():
        shortfall = Reach(bench, sheet.housing_need(housing), 0).shortfall()
        if flag == flags.HOUSING[housing] and (rolling or not shortfall):
            return housing
        weight = urgency(sheet, housing, "")
        rank = (100 - shortfall, -weight if shortfall else weight)
        if rank > best_rank:
            best, best_rank = housing, rank
    return best


def transfer_plan(sheet: Sheet, bench: Bench, total: int, flag: str) -> list[Placement]:
    """Placements that finish as many symbols as the dice allow, the flagged one first. Empty if they allow none."""
    symbols = sheet.untransferred()
    symbols = [symbol for symbol in symbols if flag == flags.TRANSFER[symbol]] + [
        symbol for symbol in symbols if flag != flags.TRANSFER[symbol]
    ]
    for places in _BY_PREFERENCE:
        if places[-1] < len(symbols):
            way = way_to_totals(bench, [symbols[place] for place in places], total)
            if way is not None:
                return way
    return []


_BY_PREFERENCE: Final[list[list[int]]] = [[0, 1, 2], [0, 1], [0, 2], [1, 2], [0], [1], [2]]
