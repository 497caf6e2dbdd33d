"""Values a sheet, given the rounds that are left. The value is mostly the chance of winning from there."""

from typing import Final

from startable.games.ether3d6.judgement.match_odds import supply_chance
from startable.games.ether3d6.judgement.odds import DISCOUNT, rounds_left, row_chance, transfer_value
from startable.games.ether3d6.judgement.pace import PRODUCTION_LENGTH, TimeLeft
from startable.games.ether3d6.judgement.production_odds import ALL_HOUSINGS, SIZES, ProductionModel, production_model
from startable.games.ether3d6.rules.box import HOUSINGS, SIDES, SYMBOLS, TECHNICIANS, faces_between
from startable.games.ether3d6.rules.sheet import Sheet
from startable.games.ether3d6.rules.table import Table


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
        self.least_rounds = SIZES[housings]
        self._model: ProductionModel | None = None

    def _production(self) -> ProductionModel:
        if self._model is None:
            self._model = production_model(self.sheet, self.rerolls, self.housings)
        return self._model

    def chance(self, rounds: int) -> float:
        """The chance of doing it in that many rounds, less `ROUND_COST` for each that it takes."""
        return self._production().chances(len(self.sheet.stability), rounds)[rounds]

    def length(self, rounds: int) -> float:
        """How long that many rounds of it take on the real clock, in the usual rounds of `pace`."""
        return PRODUCTION_LENGTH * rounds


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
        if rounds < self.least_rounds:
            return 0.0
        known = self._production().after_stage_2
        key = rounds, self.earning, self.marking, self.stability_rows, self.delay, self.sheet.rerolls()
        chance = known.get(key, -1.0)
        if chance < 0.0:
            chance = known[key] = self._chance_at_best(rounds)
        return chance

    def length(self, rounds: int) -> float:
        return rounds - HOUSINGS + PRODUCTION_LENGTH * HOUSINGS

    def _chance_at_best(self, rounds: int) -> float:
        """The team takes each stability row, and starts production, when that is best. Other rounds go to marks."""
        spare = rounds - self.least_rounds
        track, shipping, lowest = self.sheet.box.stability, self._production(), self.stability_rows
        earning, marking = self.earning, self.marking
        early, late = row_chance(self.sheet.rerolls()), row_chance(self.rerolls)
        higher: list[float] = []
        for climbed in range(min(spare, len(track) - lowest), -1, -1):
            height, free = lowest + climbed, rounds - climbed
            starting = shipping.chances(height, free - marking) if height else []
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

    def length(self, rounds: int) -> float:
        return Work.length(self, rounds)


def _rounds_for(marks: int) -> int:
    return (max(0, marks) + TECHNICIANS - 1) // TECHNICIANS


class SheetValue:
    """The plain value, from the odds alone. Outcome 1 is worth 1."""

    def time_left(self, table: Table) -> TimeLeft:
        """The time after this round, as the other methods take it."""
        return TimeLeft(float(rounds_left(table)))

    def winning(self, work: Work, time: TimeLeft) -> float:
        """The chance of outcome 1, less `ROUND_COST` for each round that it takes."""
        return work.chance(int(time.rounds))

    def production(self, sheet: Sheet, housings: int, time: TimeLeft) -> float:
        """The chance of shipping a set of housings with the rerolls and stability that the sheet has."""
        return self.winning(Work(sheet, housings, sheet.rerolls()), time)

    def development(self, work: WorkToGoal, time: TimeLeft) -> float:
        """The value of a sheet in stage 2. A team that does not ship in time may still reach outcome 2."""
        if work.earning > time.rounds:
            return 0.0
        winning = self.winning(work, time)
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
