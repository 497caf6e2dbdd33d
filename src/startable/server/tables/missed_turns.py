"""What happens when a slow table's timer runs out.

A bot plays only the turn that was missed. If it kept the seat, as under a short timer, the others could play the whole
game against it while that player slept.
"""

from msgspec.structs import replace

from startable.engine.records import Line
from startable.server.bots import USUAL_BOT
from startable.server.tables import forfeits, timers
from startable.server.tables.commands import logged_change
from startable.server.tables.position import Change, Position

MAX_MISSED = 3
"""Turns in a row. With the last of them the bot keeps the seat, until its player takes it back."""


def stand_in(position: Position, number: int) -> Change:
    if position.meta.rated:
        return forfeits.time_out(position, number)
    seat, last_move = position.meta.seats[number], position.meta.last_moves.get(number, -1)
    missed = (*(step for step in seat.missed_turns if step > last_move), position.step + 1)
    seat = replace(seat, bot=USUAL_BOT, missed_turns=missed, bot_for_one_turn=len(missed) < MAX_MISSED)
    what = "ran out of time, so a bot plays this turn"
    if not seat.bot_for_one_turn:
        what = f"has missed {MAX_MISSED} turns in a row, so a bot stands in"
    return logged_change(position, None, "timeout", position.meta.seating(number, seat), [number, f" {what}."])


def hand_back(position: Position) -> Change | None:
    """Gives a seat back whose missed turn is over, which it is once the table waits for another person."""
    meta = position.meta
    for number, seat in enumerate(meta.seats):
        if not seat.bot_for_one_turn or seat.resigned or number in position.due:
            continue
        if any(map(position.prompt, position.due)):
            returned = replace(seat, bot=None, bot_for_one_turn=False)
            meta = replace(meta.seating(number, returned), trail=())
            return logged_change(position, None, "return", meta, ["The bot gives ", number, " the seat back."])
    return None


def repay(position: Position, lost: dict[int, float]) -> Change:
    """Gives each seat's timer back the seconds that outages took from it."""
    line = Line([f"The server was away for {timers.in_words(max(lost.values()))}, which the timer gives back."])
    return Change("command", None, "timer", position.state, timers.extended(position.meta, lost), [line])
