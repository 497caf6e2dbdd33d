"""Turning over stage and setback cards. The real clock stands still until everyone has read them."""

from typing import Final

from startable.engine.steps import NOBODY, Decision, Step
from startable.engine.world import emit
from startable.games.ether3d6 import events
from startable.games.ether3d6.rules import moves
from startable.games.ether3d6.rules.table import Table

STAGES: Final = 4
LAST_SETBACK: Final = 5
NAMES: Final[list[str]] = [
    *[f"stage{number}" for number in range(1, STAGES + 1)],
    *[f"setback{number}" for number in range(1, LAST_SETBACK + 1)],
]


def stage(number: int) -> int:
    return number - 1


def setback(number: int) -> int:
    return STAGES + number - 1


def turn_over(table: Table, cards: list[int]) -> None:
    """Reveals cards. Only the real clock waits for each player to read them: on the paced one, reading is free."""
    table.cards = cards
    for card in cards:
        emit(table, events.CardRevealed(NOBODY, card, table.transfer_total))
    if table.box.real_clock:
        table.clock_stopped = True
        table.push(RestartClock(NOBODY))
        for seat in range(table.players):
            table.fork(Read(seat))


class Read(Decision[Table]):
    def options(self, table: Table) -> list[str]:
        return [moves.CONTINUE]

    def always_asks(self) -> bool:
        return True

    def choose(self, table: Table, action: str) -> None:
        pass


class RestartClock(Step[Table]):
    def run(self, table: Table) -> None:
        table.clock_stopped = False
