"""A player's unfinished tables, in the order in which they need the player. No game's state is read for it."""

import math
from typing import NamedTuple

import msgspec

from startable.server.tables.meta import TableMeta
from startable.store import seatings
from startable.store.seatings import Listed
from startable.store.store import Store

MAX_LOOKED_AT = 200
"""Of those that the player joined last."""


class InPlay(NamedTuple):
    listed: Listed
    my_turn: bool


async def in_play(store: Store, player: str) -> list[InPlay]:
    """Those that wait for the player come first. Within each kind, games with other people come before the rest."""
    found = await store.read(seatings.page, player, True, None, MAX_LOOKED_AT)
    ordered = sorted((_urgency(listed, player), number) for number, listed in enumerate(found))
    return [InPlay(found[number], not urgency.idle) for urgency, number in ordered]


class _Urgency(NamedTuple):
    """The least comes first."""

    idle: bool
    alone: bool
    move_by: float
    order: float


def _urgency(listed: Listed, player: str) -> _Urgency:
    meta = msgspec.json.decode(listed.last.ledger, type=TableMeta)
    mine = meta.seats_of(player)
    due = [seat for seat in mine if meta.prompts[seat] and not (meta.paused or meta.seats[seat].bot)]
    alone = not any(seat.open or (seat.token_hash and seat.player != player) for seat in meta.seats)
    move_by = min((meta.runs_out.get(seat, math.inf) for seat in due), default=math.inf)
    keeps_others_waiting = bool(due) and not alone  # then the longest wait comes first, and otherwise the latest game
    return _Urgency(not due, alone, move_by, listed.changed_at if keeps_others_waiting else -listed.changed_at)
