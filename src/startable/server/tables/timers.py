"""A table's move timer: when a person lets it run out, a bot stands in until they come back.

It runs only while two or more people play, so a table that everyone has left waits rather than plays itself out.
The `scheduler` runs quick timers. Those of hours and days are the `waker`'s.
"""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from startable.engine import internal
from startable.engine.errors import BadInput
from startable.engine.state import State
from startable.kit.drawing.phrases import counted
from startable.server.errors import conflict
from startable.server.tables.meta import LONGEST_QUICK_TIMER, TableMeta, TrailMove

_MINUTE, _HOUR, _DAY = 60, 3600, 86_400
_UNITS = {"day": _DAY, "hour": _HOUR, "minute": _MINUTE, "second": 1}
SHORTEST, LONGEST = 10, 14 * _DAY
Seconds = Annotated[int, Meta(ge=SHORTEST, le=LONGEST)]
_LEAST_AFTER_UNDO = 3
"""Undo is refused with fewer seconds left than these, since it would only hand the seat to a bot."""
QUICK = (30, _MINUTE, 2 * _MINUTE, 5 * _MINUTE)
SLOW = (4 * _HOUR, 12 * _HOUR, _DAY, 2 * _DAY, 3 * _DAY, 7 * _DAY, 14 * _DAY)
"""The timers that the pages offer."""


def in_words(seconds: float) -> str:
    """In its largest unit and the next, as in "2 days 3 hours". The rest is dropped."""
    left = int(seconds)
    counts: list[tuple[int, str]] = []
    for unit, length in _UNITS.items():
        count, left = divmod(left, length)
        if count or counts:
            counts.append((count, unit))
    return " ".join(counted(count, unit) for count, unit in counts[:2] if count)


def obstacle_to_slow_play(state: State) -> str | None:
    """Why this game cannot have a slow timer, or None if it can."""
    game = state.game
    for name, value in internal.slow_options(internal.title(game)).items():
        if game.options[name] != value:
            return f"Hours or days for each move need a table whose {name} is {value}."
    return "A game with a real clock cannot have hours or days for each move." if internal.has_clock(state) else None


def check(state: State, seconds: int | None) -> None:
    if seconds is not None and seconds > LONGEST_QUICK_TIMER and (reason := obstacle_to_slow_play(state)):
        raise BadInput(f"{reason} Here the timer can be an hour at most.")


def can_run(meta: TableMeta) -> bool:
    return meta.timer is not None and not meta.paused and len(_people(meta)) > 1


def _people(meta: TableMeta) -> list[int]:
    return [number for number, seat in enumerate(meta.seats) if seat.token_hash and not seat.bot]


def extended(meta: TableMeta, seconds: dict[int, float]) -> TableMeta:
    """Adds to the running timers, by seat, and to those that an undo would bring back."""

    def later(move: TrailMove) -> TrailMove:
        return move if move.runs_out is None else replace(move, runs_out=move.runs_out + seconds.get(move.seat, 0.0))

    runs_out = {seat: end + seconds[seat] for seat, end in meta.runs_out.items()}
    return replace(meta, runs_out=runs_out, trail=tuple(map(later, meta.trail)))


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
    people = _people(after)
    if after.timer is None or after.paused or len(people) < 2:
        return stopped(after)
    renewed = {seat for seat in people if renew and after.prompts[seat] != before.prompts[seat]}
    screens = {after.seats[seat].screen for seat in renewed}  # seats that share one wait for it
    renewed = {seat for seat in people if after.seats[seat].screen in screens}
    running = {seat: at for seat, at in after.runs_out.items() if seat not in renewed}
    asked = (seat for seat in people if after.prompts[seat])
    return replace(after, runs_out={seat: running.get(seat, wall_time + after.timer) for seat in asked})
