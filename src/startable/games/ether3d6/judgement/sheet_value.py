"""Values a sheet, given the rounds that are left. The value is mostly the chance of winning from there."""

from typing import Final

from startable.games.ether3d6.judgement.match_odds import match_chance, supply_chance
from startable.games.ether3d6.judgement.odds import ROUND_COST, check_chance, rounds_left, row_chance, transfer_value
from startable.games.ether3d6.rules.box import HOUSINGS, SIDES, SYMBOLS, TECHNICIANS, faces_between
from startable.games.ether3d6.rules.sheet import Sheet
from startable.games.ether3d6.rules.table import Table
from startable.kit.bits import has

ALL_HOUSINGS: Final = (1 << HOUSINGS) - 1
"""A set of housings is a bit mask."""
_SIZES: Final[list[int]] = [housings.bit_count() for housings in range(ALL_HOUSINGS + 1)]
DISCOUNT: Final = 1.0 - ROUND_COST


class _ProductionModel:
    """A model of production, for a team that takes the hardest housing that it can match."""

    def __init__(self, sheet: Sheet, rerolls: int, housings: int) -> None:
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
                by_left[left] = (by_left[left] + gain) * DISCOUNT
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


def efficiency_goals(sheet: Sheet) -> list[int]:
    """The numbers of efficiency rows at which a team might stop."""
    rerolls, done = sheet.box.rerolls, sheet.efficiency_rows()
    return [rows for rows in range(done, len(rerolls)) if rows == done or rerolls[rows] > rerolls[rows - 1]]


class Work:
    """What a team has yet to do for outcome 1. This class is production alone: shipping a set of housings."""

    def __init__(self, sheet: Sheet, housings: int, rerolls: int) -> None:
        self.sheet = sheet
        self.housings = housings
        self.rerolls = rerolls
        """Those that production will have."""
        self.least_rounds = _SIZES[housings]
        self._model: _ProductionModel | None = None

    def _production(self) -> _ProductionModel:
        if self._model is None:
            self._model = _ProductionModel(self.sheet, self.rerolls, self.housings)
        return self._model

    def chance(self, rounds: int) -> float:
        """The chance of doing it in that many rounds, less `ROUND_COST` for each that it takes."""
        return self._production().chances(self.sheet.stability_value(), rounds)[-1]


class WorkToGoal(Work):
    """The work of a team in stage 2 that fills `goal` efficiency rows. The free marks and rows take no time."""

    def __init__(self, sheet: Sheet, goal: int, free_marks: int = 0, free_rows: int = 0) -> None:
        super().__init__(sheet, ALL_HOUSINGS, max(sheet.box.rerolls[goal], sheet.rerolls()))
        self.goal = goal
        boxes = -free_marks
        for column in sheet.efficiency:
            boxes += max(0, goal - len(column))
        self.marks = boxes
        for housing in range(HOUSINGS):
            self.marks += sheet.research_left(housing)
        self.earning = _rounds_for(boxes)
        """The rounds of marking that earn the rerolls."""
        self.marking = _rounds_for(self.marks)
        self.stability_rows = len(sheet.stability) + free_rows
        self.least_rounds += self.marking
        self.delay = 0
        """The rounds that pass before production may start, whatever they give."""

    def chance(self, rounds: int) -> float:
        """The team takes each stability row, and starts production, when that is best. Other rounds go to marks."""
        spare = rounds - self.least_rounds
        if spare < 0:
            return 0.0
        track, shipping, lowest = self.sheet.box.stability, self._production(), self.stability_rows
        earning, marking = self.earning, self.marking
        early, late = row_chance(self.sheet.rerolls()), row_chance(self.rerolls)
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
                value *= DISCOUNT
                may_start = height > 0 and rowless >= marking and climbed + rowless >= self.delay
                values[rowless] = max(value, starting[free - rowless]) if may_start else value
            higher = values
        return higher[0]


class WorkIfWaiting(WorkToGoal):
    """That of a team which votes to keep improving."""

    def __init__(self, sheet: Sheet, goal: int) -> None:
        super().__init__(sheet, goal)
        self.delay = 1


class WorkIfStarting(WorkToGoal):
    """That of a team which votes for production. It is valued as stage 2 is, so that the two can be compared."""

    def __init__(self, sheet: Sheet) -> None:
        super().__init__(sheet, sheet.efficiency_rows())

    def chance(self, rounds: int) -> float:
        return Work.chance(self, rounds)


def _rounds_for(marks: int) -> int:
    return (max(0, marks) + TECHNICIANS - 1) // TECHNICIANS


class SheetValue:
    """The plain value, from the odds alone. Outcome 1 is worth 1."""

    def rounds_left(self, table: Table) -> float:
        """The rounds after this one, as the other methods take them."""
        return float(rounds_left(table))

    def winning(self, work: Work, rounds: float) -> float:
        """The chance of outcome 1, less `ROUND_COST` for each round that it takes."""
        return work.chance(int(rounds))

    def production(self, sheet: Sheet, housings: int, rounds: float) -> float:
        """The chance of shipping a set of housings with the rerolls and stability that the sheet has."""
        return self.winning(Work(sheet, housings, sheet.rerolls()), rounds)

    def development(self, work: WorkToGoal, rounds: float) -> float:
        """The value of a sheet in stage 2. A team that does not ship in time may still reach outcome 2."""
        if work.earning > rounds:
            return 0.0
        winning = self.winning(work, rounds)
        return winning + (1.0 - winning) * transfer_value(work.rerolls)


PLAIN: Final = SheetValue()


def transfer(sheet: Sheet, total: int, rounds: int) -> list[float]:
    """In stage 4, roughly the chance of finishing in time, by the number of symbols that are left."""
    high = faces_between(min(SIDES, total // TECHNICIANS), SIDES)
    reached = [supply_chance(n, n * TECHNICIANS, high, sheet.rerolls(), sheet.box.players) for n in range(SYMBOLS + 1)]
    chances = [1.0] + [0.0] * SYMBOLS
    for _ in range(rounds):
        later = chances.copy()
        for left in range(1, SYMBOLS + 1):
            gain = sum([reached[n] * (later[left - n] - later[left - n + 1]) for n in range(1, left + 1)])
            chances[left] = (later[left] + gain) * DISCOUNT
    return chances
