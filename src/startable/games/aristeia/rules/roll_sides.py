"""A roll as it lies on the table: who takes part, and the dice and symbols of each side."""

from typing import Final

from startable.engine.steps import NOBODY
from startable.games.aristeia.rules import dice
from startable.games.aristeia.rules.dice import NO_DICE
from startable.games.aristeia.rules.pieces import NO_ONE, NOTHING


class Side:
    """One character's part in a roll. Its lists are replaced, never changed."""

    def __init__(self, fighter: int) -> None:
        self.fighter = fighter
        self.extra = NO_DICE
        """What Tactics and Focused added before the throw."""
        self.dice = NOTHING
        self.cancelled = NOTHING
        self.picked = NOTHING
        """Dice that are about to be thrown again."""
        self.symbols = 0
        self.used = NOTHING
        """The Switches and Tactics used in this roll."""
        self.stunned = False
        """It has yet to lose a success for being Stunned."""

    def copy(self) -> "Side":
        other = Side(self.fighter)
        other.extra = self.extra
        other.dice = self.dice
        other.cancelled = self.cancelled
        other.picked = self.picked
        other.symbols = self.symbols
        other.used = self.used
        other.stunned = self.stunned
        return other

    def after_stun(self, symbols: int) -> int:
        """What will be left of `symbols` when the Switches come."""
        return dice.without(symbols, dice.SUCCESS) if self.stunned else symbols


class Roll:
    """The roll in progress, or else the last one."""

    def __init__(self, kind: str, seat: int, first: Side, second: Side, action: int, goal: int) -> None:
        self.kind = kind
        """attack, action, leave, pass or catch."""
        self.seat = seat
        self.first = first
        self.second = second
        """Its fighter is NO_ONE in an unopposed roll."""
        self.action = action
        self.goal = goal
        """The character that it is aimed at or, when leaving, the hex."""
        self.repeated = False
        """A Switch gave this attack, so no Switch can give another."""
        self.covered = False
        """The defender has cover."""
        self.attacker_covered = False
        self.answered = True
        """Whether the second side's successes count."""
        self.thrown = False
        self.done = False

    def copy(self) -> "Roll":
        if self.done:
            return self
        other = Roll(self.kind, self.seat, self.first.copy(), self.second.copy(), self.action, self.goal)
        other.repeated = self.repeated
        other.covered = self.covered
        other.attacker_covered = self.attacker_covered
        other.answered = self.answered
        other.thrown = self.thrown
        return other

    def opposed(self) -> bool:
        return self.second.fighter != NO_ONE

    def side(self, seat: int) -> Side:
        return self.first if seat == self.seat else self.second

    def target_of(self, seat: int) -> int:
        return self.side(1 - seat).fighter if self.opposed() else self.goal


NO_ROLL: Final[Roll] = Roll("", NOBODY, Side(NO_ONE), Side(NO_ONE), NO_ONE, NO_ONE)
NO_ROLL.done = True
