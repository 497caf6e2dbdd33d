"""What time it is, on either clock. Seconds here are the game's: at tempo 2, two of them pass in a real one."""

from typing import Final

from startable.games.ether3d6.rules.box import DEVELOPMENT, PRODUCTION, TRANSFER, Box
from startable.games.ether3d6.rules.cards import LAST_SETBACK
from startable.games.ether3d6.rules.table import Table

TRANSFER_ROUNDS_TO_A_ROUND: Final = 3


def setback_time(box: Box, setback: int) -> int:
    """The seconds from setback 1 to the given setback."""
    return sum(box.timers[earlier] for earlier in range(setback - 1))


def period(table: Table) -> int:
    """The length of the timed period: from setback 1 to setback 5, or in stage 4 from then to the end."""
    box = table.box
    return box.timers[-1] if table.stage == TRANSFER else setback_time(box, LAST_SETBACK)


def timer_ends(table: Table) -> int:
    """The seconds from the start of the timed period until the running timer ends."""
    return period(table) if table.stage == TRANSFER else setback_time(table.box, max(table.setback, 1) + 1)


def rounds_begun(table: Table) -> int:
    """The rounds begun in the timed period."""
    if table.stage == TRANSFER:
        return table.rounds_in(TRANSFER)
    return table.rounds_in(DEVELOPMENT) + table.rounds_in(PRODUCTION)


def paced_seconds(table: Table, rounds: int) -> float:
    """The seconds that `rounds` cost on the paced clock. Dividing last keeps one that ends on a deadline exact."""
    seconds = rounds * table.box.round_seconds * table.box.tempo
    return seconds / TRANSFER_ROUNDS_TO_A_ROUND if table.stage == TRANSFER else seconds


def elapsed(table: Table) -> float:
    """The seconds used in the timed period. The paced clock charges for a round as it begins."""
    if not table.box.real_clock:
        return paced_seconds(table, rounds_begun(table))
    return timer_ends(table) - table.seconds_left * table.box.tempo if table.setback else 0.0


def seconds_until(table: Table, moment: int) -> float:
    """What a clock shows until a moment of the timed period, to the millisecond. A real one shows real seconds."""
    seconds = (moment - elapsed(table)) / (table.box.tempo if table.box.real_clock else 1.0)
    return seconds if seconds == int(seconds) else round(seconds, 3)


def paced_rounds_left(table: Table) -> int:
    """How many more rounds fit in the timed period, after the one that has begun."""
    begun = rounds_begun(table)
    rounds = int(period(table) / paced_seconds(table, 1)) + 1
    while paced_seconds(table, rounds) > period(table):
        rounds -= 1
    return rounds - begun
