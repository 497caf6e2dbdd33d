"""The tables that their hosts have listed for everyone on the server."""

import asyncio
import logging
from functools import partial

import msgspec

from startable.engine import internal
from startable.server.club import ratings
from startable.server.logs import log_fields
from startable.server.replays import results
from startable.server.tables import open_list
from startable.server.tables.meta import TableMeta
from startable.server.tables.milestones import Milestone
from startable.server.tables.table import setup_of
from startable.server.workers.setups import game_of
from startable.store import open_tables
from startable.store.ratings import Rating, of_players
from startable.store.rows import Query, TableRow
from startable.store.store import Store

logger = logging.getLogger(__name__)

MAX_SHOWN = 50


class Sitter(msgspec.Struct):
    name: str
    rating: ratings.Standing | None
    """Only at a rated table."""


class OpenTable(msgspec.Struct):
    id: str
    game: str
    title: str
    seats: list[Sitter | None]
    """None for a free seat."""
    terms: list[str]
    """The options that are not the usual ones, in words."""
    pack: str
    timer: int | None
    rated: bool
    seed_chosen: bool
    mine: bool


def index(milestone: Milestone) -> Query[None] | None:
    old, new = (
        None if position is None or position.meta.started else position.meta.listed_until or None
        for position in (milestone.before, milestone.after)
    )
    return None if new == old else partial(open_tables.index, table_id=milestone.row.id, until=new)


async def current(store: Store, wall_time: float, asker: str | None) -> list[OpenTable]:
    """No table is brought into memory."""
    if not (found := await store.read(open_tables.current, wall_time, MAX_SHOWN)):
        return []
    stored = ((row, msgspec.json.decode(last.ledger, type=TableMeta)) for row, last in found)
    listed = [(row, meta) for row, meta in stored if open_list.is_listed(meta, wall_time)]
    known = await store.read(of_players, {player for _, meta in listed if meta.rated for player in meta.players})
    described = await asyncio.to_thread(lambda: [_describe(row, meta, known, asker) for row, meta in listed])
    return [table for table in described if table is not None]


def _describe(
    row: TableRow, meta: TableMeta, known: dict[tuple[str, str], Rating], asker: str | None
) -> OpenTable | None:
    """None if its game can no longer be loaded, which must not hide the other tables."""
    try:
        game = game_of(setup_of(row))
    except Exception as error:
        logger.error("A table is left out of the open ones: %s", error, extra=log_fields(row.id))
        return None

    def rating_of(player: str | None) -> ratings.Standing | None:
        return ratings.standing(known.get((player, row.game), ratings.NEWCOMER)) if player and meta.rated else None

    return OpenTable(
        id=row.id,
        game=row.game,
        title=internal.title(game).name,
        seats=[None if seat.open else Sitter(seat.label, rating_of(seat.player)) for seat in meta.seats],
        terms=results.options_in_words(game),
        pack=row.pack,
        timer=meta.timer,
        rated=meta.rated,
        seed_chosen=row.seed_chosen,
        mine=asker in meta.players,
    )
