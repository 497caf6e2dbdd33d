"""Everything on the table in a game of ETHER3D6 Takedown."""

from typing import Final

from startable.engine.chance import Chance, dice_of
from startable.engine.steps import NOBODY
from startable.engine.world import World
from startable.games.ether3d6.rules.box import REPLICATION, SIDES, TECHNICIANS, Box
from startable.games.ether3d6.rules.moves import NOWHERE
from startable.games.ether3d6.rules.pool import EMPTY, DicePool
from startable.games.ether3d6.rules.sheet import Sheet

AWARD_NAMES: Final[list[str]] = ["replication", "efficiency", "stability", "research"]


class Recap:
    """The dice and the result of a finished round. It never changes."""

    def __init__(self, stage: int, owners: list[int], slots: list[int], housing: int, check: list[int]) -> None:
        self.stage = stage
        self.owners = owners
        self.slots = slots
        self.housing = housing
        """The housing that was attempted, or NOWHERE."""
        self.check = check
        """The final faces of its stability check."""


class Table(World):
    def __init__(self, box: Box, chance: Chance, sheet: Sheet, pool: DicePool) -> None:
        super().__init__(box.players, chance)
        self.box = box
        self.sheet = sheet
        self.pool = pool
        self.stage = REPLICATION
        self.rounds = [0, 0, 0, 0]
        """How many rounds have begun in each stage."""
        self.first = 0
        self.setback = 0
        """The last setback card turned over."""
        self.cards: list[int] = []
        """The cards turned over last. See `cards.NAMES`."""
        self.transfer_total = 0
        """0 until the stage 4 card is turned over."""
        self.awards = [NOBODY] * len(AWARD_NAMES)
        self.recap: Recap | None = None
        self.production_start = -1.0
        """When production began, in the game's seconds. Negative until then."""
        self.checks = 0

    def copy_pieces(self, chance: Chance) -> "Table":
        other = Table(self.box, chance, self.sheet.copy(), self.pool.copy())
        other.stage = self.stage
        other.rounds = self.rounds.copy()
        other.first = self.first
        other.setback = self.setback
        other.cards = self.cards
        other.transfer_total = self.transfer_total
        other.awards = self.awards.copy()
        other.recap = self.recap
        other.production_start = self.production_start
        other.checks = self.checks
        return other

    def rounds_in(self, stage: int) -> int:
        return self.rounds[stage - 1]

    def turn_order(self) -> list[int]:
        """The technicians, clockwise from the first player's own."""
        return [(self.first + place) % TECHNICIANS for place in range(TECHNICIANS)]

    def roll(self, seat: int, count: int) -> list[int]:
        """Rolls `count` dice for a seat, and returns them in ascending order."""
        stream = dice_of(seat)
        dice = [self.chance.roll(stream, SIDES) for _ in range(count)]
        dice.sort()
        return dice

    def record_recap(self, housing: int = NOWHERE, check: list[int] | None = None) -> None:
        self.recap = Recap(self.stage, self.pool.owners, self.pool.slots.copy(), housing, check or [])

    def census(self) -> dict[str, int]:
        placed = len(self.pool.slots) - self.pool.slots.count(EMPTY)
        return {"dice": placed + sum(len(hand.dice()) for hand in self.pool.hands)}
