"""Walking, and breaking away from enemies."""

from typing import Final

from startable.engine.world import emit
from startable.games.aristeia import events
from startable.games.aristeia.rules import dome, human_target, pools, rolls, tokens
from startable.games.aristeia.rules.pieces import NO_ONE
from startable.games.aristeia.rules.roll_sides import Roll
from startable.games.aristeia.rules.scenario import OPEN, SHUT
from startable.games.aristeia.rules.table import AbilityQuestion, Table
from startable.games.aristeia.rules.teams import Fighter
from startable.kit.hexes import NO_CELL

_STOP: Final = OPEN - 1


class Reach:
    """Where a character can walk. A walk ends on a hex beside an enemy, because leaving it takes a roll, and
    on a token that it sets off.
    """

    def __init__(self, table: Table, fighter: Fighter, points: int, goal: int = NO_CELL) -> None:
        """With a `goal`, it stops once that is reached."""
        steps = bytearray(table.scenario.floor)
        for enemy in table.teams[1 - fighter.seat].fighters:
            if enemy.cell >= 0:
                for cell in dome.NEIGHBOURS[enemy.cell]:
                    if steps[cell] == OPEN:
                        steps[cell] = _STOP
        for token in table.hex_tokens.placed:
            if token.kind.blocks_movement:
                steps[token.cell] = SHUT
            elif token.kind.on_entering and token.affects(fighter.seat):
                steps[token.cell] = _STOP
        for other in table.cast:
            if other.cell >= 0:
                steps[other.cell] = SHUT
        steps[fighter.cell] = 0
        self.steps = steps
        """The movement points that each of `cells` costs."""
        self.cells: list[int] = []
        self._passable = [fighter.cell]
        passable, reached = self._passable, self.cells
        for cell in passable:
            cost = steps[cell] + 1
            if cost > points or (goal != NO_CELL and steps[goal] < _STOP):
                break
            for onward in dome.NEIGHBOURS[cell]:
                floor = steps[onward]
                if floor >= _STOP and floor != SHUT:  # most neighbours already have their cost
                    if floor == OPEN:
                        passable.append(onward)
                    steps[onward] = cost
                    reached.append(onward)

    def paths(self) -> dict[int, list[int]]:
        """A shortest way to each cell, with both of its ends."""
        found = {self._passable[0]: self._passable[:1]}
        for cell in self._passable:
            for onward in dome.NEIGHBOURS[cell]:
                if onward not in found and self.steps[onward] == self.steps[cell] + 1:
                    found[onward] = [*found[cell], onward]
        return found


def walk(table: Table, fighter: Fighter, cell: int) -> None:
    if table.enemies_beside(fighter):
        table.push(ChooseBlocker(1 - fighter.seat, fighter.index, NO_ONE, NO_ONE, cell))
    else:
        _arrive(table, fighter, cell)


def _arrive(table: Table, fighter: Fighter, cell: int) -> None:
    reach = Reach(table, fighter, table.movement_points(), cell)
    table.spend_movement(reach.steps[cell])
    fighter.cell = cell
    if table.journal is not None:
        emit(table, events.Walked(fighter.seat, fighter.index, cell, tuple(reach.paths()[cell])))
    tokens.arrive(table, fighter)


class ChooseBlocker(AbilityQuestion):
    """The rival says which of the enemies beside the subject tries to hold it. It is walking to `cell`."""

    def __init__(self, seat: int, subject: int, target: int, ability: int, cell: int) -> None:
        super().__init__(seat, subject, target, ability, cell)
        self.cell = cell

    def options(self, world: Table) -> list[str]:
        return world.target_moves(world.enemies_beside(world.fighters[self.subject]))

    def choose(self, world: Table, action: str) -> None:
        fighter, blocker = world.fighters[self.subject], world.box.character_in(action)
        emit(
            world, events.TriedToLeave(fighter.seat, fighter.index, fighter.cell, blocker, world.fighters[blocker].cell)
        )
        rolls.begin(world, pools.agility_roll("leave", fighter, blocker, self.cell))


def break_away(table: Table, roll: Roll, successes: int, opposing: int) -> None:
    fighter = table.fighters[roll.first.fighter]
    if fighter.index == table.holder and opposing > successes:
        human_target.lose_dispute(table, fighter, table.fighters[roll.second.fighter])
    if successes:
        _arrive(table, fighter, roll.goal)
    else:
        emit(table, events.Held(fighter.seat, fighter.index, fighter.cell, table.points_by_move[0]))
        table.points_by_move = table.points_by_move[1:]
