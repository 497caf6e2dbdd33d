"""A table's move timer: when a person lets it run out, a bot stands in until they come back.

It runs only while two or more people play, so a table that everyone has left waits rather than plays itself out.
"""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from startable.kit.drawing.phrases import counted
from startable.server.errors import conflict
from startable.server.tables.meta import TableMeta, TrailMove

SHORTEST, LONGEST = 10, 3600
Seconds = Annotated[int, Meta(ge=SHORTEST, le=LONGEST)]
_LEAST_AFTER_UNDO = 3
"""Undo is refused with fewer seconds left than these, since it would only hand the seat to a bot."""
OFFERED = (30, 60, 120, 300)
EXPLAINED = "When it runs out, a bot stands in until that player is back. It runs only while two or more people play."


def in_words(seconds: int) -> str:
    minutes, rest = divmod(seconds, 60)
    return f"{seconds} seconds" if rest else counted(minutes, "minute")


def in_brief(seconds: int | None) -> str:
    return "no limit" if seconds is None else f"{seconds} s" if seconds % 60 else f"{seconds // 60} min"


def stopped(meta: TableMeta) -> TableMeta:
    return replace(meta, runs_out={}, trail=tuple(replace(move, runs_out=None) for move in meta.trail))


def after_undo(meta: TableMeta, undone: TrailMove, wall_time: float) -> TableMeta:
    """Gives the seat what is left of the undone move's time, so that undoing cannot win any."""
    others = {seat: at for seat, at in meta.runs_out.items() if seat != undone.seat}
    if undone.runs_out is None:
        return replace(meta, runs_out=others)
    if undone.runs_out - wall_time < _LEAST_AFTER_UNDO:
        raise conflict("The time for that move is up, so it stands.")
    return replace(meta, runs_out=others | {undone.seat: undone.runs_out})


def renewed(before: TableMeta, after: TableMeta, wall_time: float, renew: bool = True) -> TableMeta:
    """Gives each newly asked person the full time. `wall_time` is what several servers share."""
    if after.timer is None and not after.runs_out:
        return after
    people = [number for number, seat in enumerate(after.seats) if seat.token_hash and not seat.bot]
    if after.timer is None or after.paused or len(people) < 2:
        return stopped(after)
    renewed = {seat for seat in people if renew and after.prompts[seat] != before.prompts[seat]}
    if any(after.seats[seat].host for seat in renewed):  # the host's seats share a screen, and wait for it
        renewed.update(seat for seat in people if after.seats[seat].host)
    running = {seat: at for seat, at in after.runs_out.items() if seat not in renewed}
    asked = (seat for seat in people if after.prompts[seat])
    return replace(after, runs_out={seat: running.get(seat, wall_time + after.timer) for seat in asked})
