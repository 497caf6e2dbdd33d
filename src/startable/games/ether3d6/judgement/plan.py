"""How far to take efficiency and stability before production, given the rounds that are left."""

from typing import Final

from startable.games.ether3d6.rules import clock
from startable.games.ether3d6.rules.box import DICE_EACH, HOUSINGS, SIDES, SYMBOLS, TECHNICIANS
from startable.games.ether3d6.rules.production import MAJORITY
from startable.games.ether3d6.rules.table import Table

_MATCH_CHANCE: Final[list[float]] = [0.95, 0.995, 0.999]
"""About how often a round of production matches a housing, with no reroll, one, and more."""
_TRANSFER_CHANCE: Final[list[float]] = [0.6, 0.75, 0.9, 0.97]
"""The same for getting through stage 4, which is what rerolls are still good for when production is hopeless."""
_LESSER_WIN: Final = 0.25
_CERTAIN: Final = 0.9995
HASTE: Final = 0.002
"""What a round is worth when there are plenty, so that a safe team gets on with it."""
_MAX_ROUNDS: Final = 40


def at_least(successes: int, trials: int, chance: float) -> float:
    if chance >= 1.0:
        return float(trials >= successes)
    fewer, term = 0.0, (1.0 - chance) ** trials
    for count in range(min(successes, trials + 1)):
        fewer += term
        term *= (trials - count) / (count + 1) * chance / (1.0 - chance)
    return 1.0 - fewer if trials >= successes else 0.0


def with_rerolls(chance: float, rerolls: int) -> float:
    return 1.0 - (1.0 - chance) ** (1 + rerolls)


def check_chance(value: int, rerolls: int) -> float:
    """Of passing one stability check."""
    return at_least(MAJORITY, TECHNICIANS, with_rerolls((SIDES + 1 - value) / SIDES, rerolls))


def row_chance(rerolls: int) -> float:
    """That a round's dice show a stability row's value three times."""
    return at_least(SYMBOLS, TECHNICIANS * DICE_EACH, with_rerolls(1 / SIDES, rerolls))


def rounds_left(table: Table) -> int:
    """After this one. On the real clock it is a guess from the team's pace so far."""
    if not table.box.real_clock:
        return min(_MAX_ROUNDS, clock.paced_rounds_left(table))
    now = clock.elapsed(table)
    pace = (now + clock.cost_of(table, 1)) / (clock.rounds_begun(table) + 1)
    return min(_MAX_ROUNDS, int((clock.span(table) - now) / pace))


class Plan:
    def __init__(self, efficiency_rows: int, stability_rows: int, prospect: float) -> None:
        self.efficiency_rows = efficiency_rows
        self.stability_rows = stability_rows
        self.prospect = prospect
        """Mostly, the chance of outcome 1."""


def best_plan(table: Table, rounds: int, stability_rows: int, free_marks: int) -> Plan:
    """For a team with that many stability rows, `free_marks` to make now, and `rounds` to come after that."""
    box, sheet = table.box, table.sheet
    research = sum([sheet.research_left(housing) for housing in range(HOUSINGS)])
    best = Plan(0, 1, -1.0)
    done = sheet.efficiency_rows()
    for rows in range(done, len(box.efficiency) + 1):
        rerolls = box.rerolls[rows]
        boxes = sum([max(0, rows - len(column)) for column in sheet.efficiency])
        if rows > done and (rerolls == box.rerolls[rows - 1] or boxes > free_marks + TECHNICIANS * rounds):
            continue
        marking = (max(0, research + boxes - free_marks) + TECHNICIANS - 1) // TECHNICIANS
        for height in range(max(1, stability_rows), len(box.stability) + 1):
            prospect = _prospect(rounds, marking, height - stability_rows, rerolls, box.stability[height - 1])
            if prospect > best.prospect:
                best = Plan(rows, height, prospect)
    return best


def _prospect(rounds: int, marking: int, rows: int, rerolls: int, value: int) -> float:
    """A round that fails to give a stability row is not lost while there are marks to make."""
    passing = _by_rerolls(_MATCH_CHANCE, rerolls) * check_chance(value, rerolls)
    chance = row_chance(rerolls)
    winning = before = 0.0
    for spent in range(marking + rows, rounds - HOUSINGS + 1):
        by_then = at_least(rows, spent, chance)
        winning += (by_then - before) * at_least(HOUSINGS, rounds - spent, passing)
        before = by_then
        if by_then > _CERTAIN:
            break
    length = max(marking + rows, rows / chance) + HOUSINGS / passing
    return winning * (1.0 - HASTE * length) + (1.0 - winning) * consolation(rerolls)


def consolation(rerolls: int) -> float:
    """What a team that will not ship in time can still expect, where outcome 1 is worth 1."""
    return _LESSER_WIN * _by_rerolls(_TRANSFER_CHANCE, rerolls)


def _by_rerolls(chances: list[float], rerolls: int) -> float:
    return chances[min(rerolls, len(chances) - 1)]
