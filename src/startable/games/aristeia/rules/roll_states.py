"""The two States that change a roll: Focused before the throw, and Stunned before the Switches."""

from startable.engine.steps import Step
from startable.engine.world import emit
from startable.games.aristeia import events
from startable.games.aristeia.rules import moves, rolls
from startable.games.aristeia.rules.pieces import NO_ONE
from startable.games.aristeia.rules.roll_sides import Roll
from startable.games.aristeia.rules.states import FOCUSED, STUNNED
from startable.games.aristeia.rules.table import CharacterQuestion, Table


def has(table: Table, roll: Roll, seat: int, state: int) -> bool:
    """Whether that seat takes part in the roll, with a character that has the State."""
    fighter = roll.side(seat).fighter
    return fighter != NO_ONE and table.fighters[fighter].has(state)


def add_steps(table: Table) -> None:
    """Puts their steps among those that the roll has left. No State is put on during a roll, so once is enough."""
    roll, stack = table.roll, table.stack
    for seat in (roll.seat, 1 - roll.seat):
        if has(table, roll, seat, FOCUSED):
            throws = [place for place, step in enumerate(stack) if isinstance(step, rolls.Throw)]
            if throws:
                stack.insert(throws[-1] + 1, Focus(seat, roll.side(seat).fighter))
        if has(table, roll, seat, STUNNED):
            switches = [place for place, step in enumerate(stack) if isinstance(step, rolls.Switches)]
            if seat in [stack[place].seat for place in switches]:
                roll.side(seat).stunned = True
                stack.insert(min(switches[-1] + 1, len(stack) - 1), LoseSuccess(seat))  # never above an open question


def use_focus(table: Table, seat: int) -> None:
    side = table.roll.side(seat)
    fighter = table.fighters[side.fighter]
    fighter.fresh &= ~FOCUSED
    fighter.fading &= ~FOCUSED
    side.extra = side.extra.plus(table.box.focus)
    emit(table, events.FocusUsed(seat, fighter.index))


class Focus(CharacterQuestion):
    """The subject may give up Focused, to add to this roll."""

    def options(self, world: Table) -> list[str]:
        return [moves.FOCUS, moves.SKIP]

    def choose(self, world: Table, action: str) -> None:
        if action == moves.FOCUS:
            use_focus(world, self.seat)


class LoseSuccess(Step[Table]):
    """A Stunned character's roll loses one success, but never a critical one."""

    def run(self, world: Table) -> None:
        side = world.roll.side(self.seat)
        left = side.after_stun(side.symbols)
        if left != side.symbols:
            emit(world, events.SuccessLost(self.seat, side.fighter))
        side.symbols = left
        side.stunned = False
