"""Values a sheet, given the rounds that are left. The value is mostly the chance of winning from there."""

from typing import Final

from startable.games.ether3d6.judgement.match_odds import match_chance, supply_chance
from startable.games.ether3d6.judgement.odds import ROUND_COST, check_chance, row_chance, transfer_value
from startable.games.ether3d6.rules.box import HOUSINGS, SIDES, SYMBOLS, TECHNICIANS, faces_between
from startable.games.ether3d6.rules.sheet import Sheet
from startable.kit.bits import has

_ALL: Final = (1 << HOUSINGS) - 1
"""Every housing, as a bit mask."""
_SIZES: Final[list[int]] = [housings.bit_count() for housings in range(_ALL + 1)]
_DISCOUNT: Final = 1.0 - ROUND_COST


class _ProductionModel:
    """A model of production, for a team that takes the hardest housing that it can match."""

    def __init__(self, sheet: Sheet, rerolls: int, housings: int = _ALL) -> None:
        self._rerolls = rerolls
        self._matches = [1.0] * (HOUSINGS + 1)
        """By how many housings are left, the chance that a round matches one of them."""
        chances = [match_chance(sheet, housing, rerolls) for housing in range(HOUSINGS)]
        order = hardest_first(chances)
        likelihood = [0.0] * housings + [1.0]
        """For each set of housings, the chance that at some time exactly those are left."""
        for left in range(housings, 0, -1):
            unmatched = 1.0
            for housing in order:
                if has(left, housing):
                    unmatched *= 1.0 - chances[housing]
            self._matches[_SIZES[left]] -= likelihood[left] * unmatched
            share = likelihood[left] / (1.0 - unmatched)
            for housing in order:
                if has(left, housing):
                    likelihood[left ^ 1 << housing] += share * chances[housing]
                    share *= 1.0 - chances[housing]
        self._count = _SIZES[housings]

    def chances(self, stability: int, most_rounds: int) -> list[float]:
        """The chance of shipping every housing, by the number of rounds available."""
        check = check_chance(stability, self._rerolls)
        by_left = [1.0] + [0.0] * self._count
        chances = [by_left[-1]]
        for _ in range(most_rounds):
            for left in range(self._count, 0, -1):
                gain = check * self._matches[left] * (by_left[left - 1] - by_left[left])
                by_left[left] = (by_left[left] + gain) * _DISCOUNT
            chances.append(by_left[-1])
        return chances


def hardest_first(chances: list[float]) -> list[int]:
    """Sorts the housings by their chance of being matched, lowest first."""
    order: list[int] = []
    for housing in range(HOUSINGS):
        place = 0
        while place < housing and chances[order[place]] <= chances[housing]:
            place += 1
        order.insert(place, housing)
    return order


def production(sheet: Sheet, housings: int, rounds: int) -> float:
    """The chance of shipping a set of housings with the rerolls and stability that the sheet has."""
    return _ProductionModel(sheet, sheet.rerolls(), housings).chances(sheet.stability_value(), rounds)[-1]


def starting_now(sheet: Sheet, rounds: int) -> float:
    """What it is worth to end stage 2, on the scale of `development`."""
    return _or_else_transfer(production(sheet, _ALL, rounds), sheet.rerolls())


def efficiency_goals(sheet: Sheet) -> list[int]:
    """The numbers of efficiency rows at which a team might stop."""
    rerolls, done = sheet.box.rerolls, sheet.efficiency_rows()
    return [rows for rows in range(done, len(rerolls)) if rows == done or rerolls[rows] > rerolls[rows - 1]]


def development(sheet: Sheet, goal: int, rounds: int, free_marks: int = 0, free_rows: int = 0) -> float:
    """The value of a sheet in stage 2, where outcome 1 is worth 1, for a team that fills `goal` efficiency rows.

    The free marks and stability rows come before the `rounds`.
    """
    boxes = -free_marks
    for column in sheet.efficiency:
        boxes += max(0, goal - len(column))
    if _rounds_for(boxes) > rounds:
        return 0.0
    marks = boxes
    for housing in range(HOUSINGS):
        marks += sheet.research_left(housing)
    rerolls = max(sheet.box.rerolls[goal], sheet.rerolls())
    winning = _outcome_1_chance(
        sheet, len(sheet.stability) + free_rows, rerolls, _rounds_for(boxes), _rounds_for(marks), rounds
    )
    return _or_else_transfer(winning, rerolls)


def _rounds_for(marks: int) -> int:
    return (max(0, marks) + TECHNICIANS - 1) // TECHNICIANS


def _or_else_transfer(winning: float, rerolls: int) -> float:
    return winning + (1.0 - winning) * transfer_value(rerolls)


def _outcome_1_chance(sheet: Sheet, lowest: int, rerolls: int, earning: int, marking: int, rounds: int) -> float:
    """The chance of outcome 1 for a team that takes each stability row, and starts production, when that is best.

    A round that gives no row goes to the `marking` rounds, of which the first `earning` ones earn the `rerolls`.
    """
    spare = rounds - marking - HOUSINGS
    if spare < 0:
        return 0.0
    track, shipping = sheet.box.stability, _ProductionModel(sheet, rerolls)
    early, late = row_chance(sheet.rerolls()), row_chance(rerolls)
    higher: list[float] = []
    for climbed in range(min(spare, len(track) - lowest), -1, -1):
        height, free = lowest + climbed, rounds - climbed
        starting = shipping.chances(track[height - 1], free - marking) if height else []
        # By how many rounds have given no row. After the last of them it is too late to ship.
        values = [0.0] * (free - HOUSINGS + 2)
        for rowless in range(free - HOUSINGS, -1, -1):
            value = values[rowless + 1]
            if higher and higher[rowless] > value:
                value += (early if rowless < earning else late) * (higher[rowless] - value)
            value *= _DISCOUNT
            values[rowless] = max(value, starting[free - rowless]) if height and rowless >= marking else value
        higher = values
    return higher[0]


def transfer(sheet: Sheet, total: int, rounds: int) -> list[float]:
    """In stage 4, roughly the chance of finishing in time, by the number of symbols that are left."""
    high = faces_between(min(SIDES, total // TECHNICIANS), SIDES)
    reached = [supply_chance(n, n * TECHNICIANS, high, sheet.rerolls(), sheet.box.players) for n in range(SYMBOLS + 1)]
    chances = [1.0] + [0.0] * SYMBOLS
    for _ in range(rounds):
        later = chances.copy()
        for left in range(1, SYMBOLS + 1):
            gain = sum([reached[n] * (later[left - n] - later[left - n + 1]) for n in range(1, left + 1)])
            chances[left] = (later[left] + gain) * _DISCOUNT
    return chances
