"""Stage 3: match a housing's research, then pass the stability check."""

from typing import Final

from startable.engine.chance import SHARED_DICE, Chance
from startable.engine.steps import NOBODY, Decision, Step
from startable.engine.world import emit
from startable.games.ether3d6 import events
from startable.games.ether3d6.rules import awards, moves
from startable.games.ether3d6.rules.box import OUTCOME_1, SIDES, SYMBOLS, TECHNICIANS
from startable.games.ether3d6.rules.sheet import Need
from startable.games.ether3d6.rules.table import Table
from startable.kit.bits import has

MAJORITY: Final = 2


def matched(table: Table) -> list[int]:
    sheet = table.sheet
    return [housing for housing in sheet.unproduced() if table.bench.meets(sheet.housing_need(housing))]


def stability_check(chance: Chance, value: int, rerolls: int) -> list[int]:
    """How the three spare dice end. Those that reach `value` stay, and rolling stops at a majority."""
    dice = [0] * TECHNICIANS
    for _ in range(1 + rerolls):
        dice = [face if face >= value else chance.roll(SHARED_DICE, SIDES) for face in dice]
        if is_stable(dice, value):
            break
    return dice


def is_stable(dice: list[int], value: int) -> bool:
    return len([face for face in dice if face >= value]) >= MAJORITY


class Produce(Step[Table]):
    def run(self, table: Table) -> None:
        if matched(table):
            table.push(ChooseHousing(table.first))
        else:
            table.note_round()
            emit(table, events.NothingMatched(NOBODY))


class ChooseHousing(Decision[Table]):
    """One housing is attempted in a round. If the dice fit several, the first player says which."""

    def options(self, table: Table) -> list[str]:
        return [moves.PRODUCE[housing] for housing in matched(table)]

    def choose(self, table: Table, action: str) -> None:
        sheet, housing = table.sheet, moves.MOVES[action].area
        value = sheet.stability_value()
        dice = stability_check(table.chance, value, sheet.rerolls())
        table.checks += 1
        table.note_round(housing, dice)
        passed = is_stable(dice, value)
        if passed:
            sheet.produced[housing] = _chief_contributor(table, sheet.housing_need(housing))
        emit(table, events.StabilityChecked(sheet.produced[housing], housing, value, dice, passed))
        if passed and not sheet.unproduced():
            emit(table, events.GameEnded(NOBODY, OUTCOME_1))
            table.finish(OUTCOME_1, awards.most_decorated(table))


def _chief_contributor(table: Table, need: Need) -> int:
    """The player with the most dice that fit; of several, the earliest in turn order."""
    bench = table.bench
    fitting = [0] * table.players
    for technician in range(TECHNICIANS):
        for symbol in range(SYMBOLS):
            if has(need.faces[symbol], bench.shown(symbol, technician)):
                fitting[bench.owners[technician]] += 1
    seats = [bench.owners[technician] for technician in table.turn_order()]
    return awards.best_of(seats, [fitting[seat] for seat in seats])[0]
