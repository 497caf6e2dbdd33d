"""What time it is, on either clock. Seconds here are the game's: at tempo 2, two of them pass in a real one."""

from typing import Final

from startable.games.ether3d6.rules.box import DEVELOPMENT, PRODUCTION, TRANSFER, Box
from startable.games.ether3d6.rules.cards import LAST_SETBACK
from startable.games.ether3d6.rules.table import Table

TRANSFER_ROUNDS_TO_A_ROUND: Final = 3


def time_of(box: Box, setback: int) -> int:
    """When a setback comes, counted from the first."""
    return sum(box.waits[: setback - 1])


def span(table: Table) -> int:
    """How long there is in all: from setback 1 to setback 5, or in stage 4 from then to the end."""
    box = table.box
    return box.waits[-1] if table.stage == TRANSFER else time_of(box, LAST_SETBACK)


def timer_ends(table: Table) -> int:
    """When, in the span, the running timer runs out."""
    return span(table) if table.stage == TRANSFER else time_of(table.box, max(table.setback, 1) + 1)


def rounds_begun(table: Table) -> int:
    """In the present span."""
    if table.stage == TRANSFER:
        return table.rounds_in(TRANSFER)
    return table.rounds_in(DEVELOPMENT) + table.rounds_in(PRODUCTION)


def cost_of(table: Table, rounds: int) -> float:
    """What so many rounds take on the paced clock. Dividing last keeps a round that ends on a deadline exact."""
    seconds = rounds * table.box.round_seconds * table.box.tempo
    return seconds / TRANSFER_ROUNDS_TO_A_ROUND if table.stage == TRANSFER else seconds


def elapsed(table: Table) -> float:
    """In the present span. The paced clock charges for a round as it begins."""
    if not table.box.real_clock:
        return cost_of(table, rounds_begun(table))
    return timer_ends(table) - table.seconds_left * table.box.tempo if table.setback else 0.0


def paced_rounds_left(table: Table) -> int:
    """After the one that has begun."""
    begun = rounds_begun(table)
    rounds = int(span(table) / cost_of(table, 1)) + 1
    while cost_of(table, rounds) > span(table):
        rounds -= 1
    return rounds - begun
