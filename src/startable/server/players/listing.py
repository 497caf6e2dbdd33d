"""A player's tables, from an index that changes only with the seats and from each table's last step."""

import asyncio
import logging
import re
from functools import partial

import msgspec

from startable.engine import internal
from startable.engine.errors import BadInput
from startable.engine.hindsight import hindsight_of
from startable.server.club import ratings
from startable.server.logs import log_fields
from startable.server.tables.milestones import Milestone
from startable.server.tables.position import Position
from startable.server.tables.table import setup_of
from startable.server.workers.setups import game_of
from startable.store import seatings
from startable.store.ratings import seats_at
from startable.store.rows import Query
from startable.store.seatings import Listed, Place
from startable.store.store import Store

logger = logging.getLogger(__name__)

USUAL_PAGE, LONGEST_PAGE = 50, 100
_CURSOR = re.compile(r"([01])_(\d{1,12}\.\d{1,20})_([a-z0-9]{1,32})", re.ASCII)


class Outcome(msgspec.Struct):
    ending: str
    winners: list[int]
    scores: list[int]


class MyTable(msgspec.Struct):
    """A table in a player's list. Beyond their seats and their own timer, it holds only what a spectator can see."""

    id: str
    game: str
    title: str
    seats: list[int]
    names: list[str]
    due: list[int]
    free: list[int]
    resigned: list[int]
    my_turn: bool
    started: bool
    paused: bool
    over: bool
    round: str | None
    date: float
    """The time of the last step or, once the game is over, of its end."""
    result: Outcome | None
    headline: str | None
    """The result in words."""
    timer: int | None
    move_by: float | None
    """The time of day at which the player's own timer runs out."""
    rated: bool
    rating_change: int | None = None


class Page(msgspec.Struct):
    tables: list[MyTable]
    next: str | None
    """What to give as `after` for the next page, if there is one."""


def index_seats(milestone: Milestone) -> Query[None] | None:
    before, after = milestone.before, milestone.after
    if not (milestone.changed_players or (milestone.ended and after.meta.players)):
        return None
    dated_by = before if before and before.state.over else after  # an old game keeps its date when it changes hands
    return partial(
        seatings.index,
        table_id=milestone.row.id,
        player_ids=after.meta.players,
        playing=not after.state.over,
        step=dated_by.step,
    )


async def my_tables(
    store: Store, player: str, over: bool | None = None, after: str | None = None, limit: int = USUAL_PAGE
) -> Page:
    """Games in play come first, and then the newest. No table is brought into memory."""
    if not 1 <= limit <= LONGEST_PAGE:
        raise BadInput(f"A page holds 1 to {LONGEST_PAGE} tables.")
    playing, start = None if over is None else not over, None if after is None else _place(after)
    found = await store.read(seatings.page, player, playing, start, limit + 1)
    following = _cursor(found[limit - 1].place) if len(found) > limit else None
    return Page(await described(store, found[:limit], player), following)


async def described(store: Store, found: list[Listed], player: str) -> list[MyTable]:
    tables = await asyncio.to_thread(_described, found, player)
    if rated := {table.id: table for table in tables if table.rated and table.over}:
        for seat in await store.read(seats_at, list(rated)):
            if seat.player_id == player:
                rated[seat.table_id].rating_change = ratings.seat_change(seat).change
    return tables


def _cursor(place: Place) -> str:
    return f"{place.playing:d}_{place.listed_at!r}_{place.table_id}"


def _place(cursor: str) -> Place:
    if (parts := _CURSOR.fullmatch(cursor)) is None:
        raise BadInput("As after, give what the page before had as next.")
    return Place(parts[1] == "1", float(parts[2]), parts[3])


def _described(found: list[Listed], player: str) -> list[MyTable]:
    """One table that cannot be read, as when its game is no longer installed, does not hide the others."""
    tables = []
    for listed in found:
        try:
            position = Position.stored(game_of(setup_of(listed.table)), listed.last)
            if seats := position.meta.seats_of(player):
                tables.append(_describe(listed, position, seats))
        except Exception as error:
            logger.error("A table is left out of a player's list: %s", error, extra=log_fields(listed.table.id))
    return tables


def _describe(listed: Listed, position: Position, seats: list[int]) -> MyTable:
    meta, state, result = position.meta, position.state, position.result
    return MyTable(
        id=listed.table.id,
        game=listed.table.game,
        title=internal.title(state.game).name,
        seats=seats,
        names=meta.labels,
        due=position.due,
        free=[number for number, seat in enumerate(meta.seats) if seat.open],
        resigned=[number for number, seat in enumerate(meta.seats) if seat.resigned],
        my_turn=any(map(position.prompt, seats)),
        started=meta.started,
        paused=meta.paused,
        over=state.over,
        round=_round(position, seats[0]) if meta.started and not state.over else None,
        date=listed.place.listed_at if state.over else listed.changed_at,
        result=None if result is None else Outcome(result.ending, result.winners, result.scores),
        headline=position.ending.heading if state.over else None,
        timer=meta.timer,
        move_by=min((meta.runs_out[seat] for seat in seats if seat in meta.runs_out), default=None),
        rated=meta.rated,
    )


def _round(position: Position, seat: int) -> str | None:
    """The hook is written for replays, which have no secrets, so it is given only what the seat knows."""
    known = internal.world(position.state.resample(seat, 0))
    return hindsight_of(position.state.game).turn(known).round or None
