"""Taking back a seat's last action.

The trail holds the actions since the last one that nobody can go back over. In a simultaneous phase it
interleaves several seats; one seat's undo then plays the later, independent moves of the others again.
"""

from msgspec.structs import replace

from startable.engine import internal
from startable.engine.errors import IllegalAction
from startable.engine.journal import Journal
from startable.engine.state import State
from startable.server.errors import conflict
from startable.server.tables.meta import TrailMove

Trail = tuple[TrailMove, ...]

_ANSWERED = "Another player has moved since, so that cannot be taken back."


def extend(trail: Trail, seat: int, action: str, journal: Journal, before: int, runs_out: float | None) -> Trail:
    move = TrailMove(seat, action, tuple(journal.chance), journal.final, journal.independent, before, runs_out)
    if not move.independent and (move.final or any(earlier.seat != seat for earlier in trail)):
        return (move,)
    return (*trail, move)


def absorb(trail: Trail, seat: int, action: str, journal: Journal, before: int, runs_out: float | None) -> Trail:
    """An answer that a seat's settings gave is undone together with the seat's own move that led to it."""
    if trail and trail[-1].seat == seat and not (trail[-1].independent or journal.independent or journal.final):
        return trail
    *earlier, answer = extend(trail, seat, action, journal, before, runs_out)
    return (*earlier, replace(answer, final=True))


def obstacle(trail: Trail, seat: int) -> str | None:
    """Why `seat` cannot undo, or None if it can."""
    place = _last_move(trail, seat)
    if place is None:
        return "You have no move to take back."
    if trail[place].final:
        return "Your last move rolled or revealed something, so it stands."
    if place < len(trail) - 1 and not all(move.independent for move in trail[place:]):
        return _ANSWERED
    return None


def starting_step(trail: Trail, seat: int) -> int:
    """The stored step whose state `rewind` needs. Raises a Refusal if the seat cannot undo."""
    if reason := obstacle(trail, seat):
        raise conflict(reason)
    step = trail[_span(trail, seat)[0]].before
    assert step is not None
    return step


def move_to_undo(trail: Trail, seat: int) -> TrailMove:
    return trail[_span(trail, seat)[1]]


def rewind(trail: Trail, seat: int, state: State) -> Trail:
    """Brings `state`, the one from `starting_step`, to where play would be without the seat's last move."""
    start, undone = _span(trail, seat)
    again = [move for place, move in enumerate(trail) if place >= start and place != undone]
    for move in again:
        try:
            journal = internal.play(state, move.seat, move.action)
        except IllegalAction:
            raise conflict(_ANSWERED) from None
        if tuple(journal.chance) != move.chance or journal.independent != move.independent:
            raise conflict(_ANSWERED)
    later = [
        replace(move, before=trail[undone].before if place == 0 else None)
        for place, move in enumerate(trail[undone + 1 :])
    ]
    return (*trail[:undone], *later)


def _last_move(trail: Trail, seat: int) -> int | None:
    for place in range(len(trail) - 1, -1, -1):
        if trail[place].seat == seat:
            return place
    return None


def _span(trail: Trail, seat: int) -> tuple[int, int]:
    """The nearest move with a stored state before it, and the move to undo."""
    undone = _last_move(trail, seat)
    assert undone is not None
    return next(place for place in range(undone, -1, -1) if trail[place].before is not None), undone
