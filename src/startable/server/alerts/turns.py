"""Tells one turn from the next in a table's stored steps, so that a player hears of each turn once.

The engine knows only decisions. For a player, a turn lasts until they have had to wait for somebody else's move, or a
new round asks everyone at once. An undo interrupts no turn, and nor does a reaction that nobody had to wait for.
"""

from collections.abc import Sequence, Set
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from startable.server.tables.meta import TableMeta


class PastStep(NamedTuple):
    step: int
    kind: str
    seat: int | None
    text: str
    meta: TableMeta

    @property
    def is_undo(self) -> bool:
        return (self.kind, self.text) == ("command", "undo")

    @property
    def is_reflex(self) -> bool:
        if self.kind != "action" or self.seat is None:
            return False
        return not self.meta.seats[self.seat].bot and self.meta.last_moves.get(self.seat) != self.step

    @property
    def is_stand_ins(self) -> bool:
        seat = None if self.seat is None else self.meta.seats[self.seat]
        return bool(seat and seat.bot and seat.token_hash)


class Turn(Enum):
    SAME = auto()
    NEW = auto()
    BACK_UNSEEN = auto()
    """Only a stand-in bot has moved meanwhile. That takes moments, so it is news only until the player has seen it."""


class _Phase(Enum):
    ASKED = auto()
    WITHDRAWN = auto()
    """Another player's undo has taken the turn away. When it comes back, the alert for it is still right."""
    INTERRUPTED = auto()
    """The player is not asked, but nobody else has made a move of their own yet."""
    ANSWERED_BY_STAND_IN = auto()
    ENDED = auto()


def turn_after(history: Sequence[PastStep], seats: Set[int], seen_step: int) -> Turn:
    """Whether these seats have had a new turn since `history[0]`, at which they were asked.

    `seen_step` is the last at which their player was at the table.
    """
    phase, turn = _Phase.ASKED, Turn.SAME
    for before, now in pairwise(history):
        asked, own = any(now.meta.prompts[seat] for seat in seats), now.seat in seats
        if phase in (_Phase.INTERRUPTED, _Phase.ANSWERED_BY_STAND_IN) and not own and _moves_play_on(before, now):
            phase = _Phase.ANSWERED_BY_STAND_IN if now.is_stand_ins and before.kind == "action" else _Phase.ENDED
        if phase is _Phase.WITHDRAWN and not (own and not now.is_reflex):
            pass
        elif asked:
            if not now.is_undo and (phase is _Phase.ENDED or _opens_a_round(before, now, seats)):
                return Turn.NEW
            if phase is _Phase.ANSWERED_BY_STAND_IN and now.step > seen_step:
                turn = Turn.BACK_UNSEEN
            phase = _Phase.ASKED
        elif phase in (_Phase.ASKED, _Phase.WITHDRAWN):
            phase = _Phase.WITHDRAWN if now.is_undo else _Phase.INTERRUPTED
        if phase is _Phase.WITHDRAWN and not asked and now.step == seen_step:
            phase = _Phase.ENDED  # they came for the alert, and found nothing to do
    return turn


def _moves_play_on(before: PastStep, now: PastStep) -> bool:
    if now.kind != "action":
        return now.kind == "tick"
    if now.seat in before.meta.windows_close:
        return False
    # After a command, the seat was waited for: its player has only now set a standing order.
    return before.kind != "action" or not now.is_reflex


def _opens_a_round(before: PastStep, now: PastStep, seats: Set[int]) -> bool:
    """Whether the step asks somebody who was waiting, beside these seats."""
    others = (seat for seat in range(len(now.meta.seats)) if seat not in seats and seat not in now.meta.windows_close)
    return any(now.meta.prompts[seat] and not before.meta.prompts[seat] for seat in others)
