"""Running out of time at a rated table, which loses the game."""

from msgspec.structs import replace

from startable.engine import internal
from startable.engine.records import Line
from startable.server.bots import USUAL_BOT
from startable.server.tables import rated
from startable.server.tables.position import Change, Position


def time_out(position: Position, number: int) -> Change:
    """Takes the seat out of the game, with all whose time ended at the same moment, so that chance picks no loser."""
    meta, state = position.meta, position.state
    late = [seat for seat, moment in meta.runs_out.items() if moment <= meta.runs_out[number]]
    for seat in late:
        meta = meta.seating(seat, replace(meta.seats[seat], resigned=True, out_of_time=True))
    lines = [Line([seat, " ran out of time."]) for seat in late]
    left = [seat for seat, holder in enumerate(meta.seats) if not holder.resigned]
    if rated.is_called_off(meta):
        state, lines = internal.concede(state, []), [*lines, Line(["The game is called off."])]
    elif len(left) <= 1:
        state = internal.concede(state, left)
    else:
        for seat in late:
            meta = meta.seating(seat, replace(meta.seats[seat], bot=USUAL_BOT))
        lines.append(Line(["A bot plays on."]))
    return Change("command", None, "timeout", state, meta, lines)
