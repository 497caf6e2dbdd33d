"""Each player's best result on each set of terms."""

import hashlib
from collections.abc import Iterable
from typing import NamedTuple

import msgspec
import sqlalchemy as sa

from startable.store.schema import best_results, players

MAX_FOR_A_PLAYER = 1000


class Best(NamedTuple):
    id: str
    """The same for all games that can be compared."""
    game: str
    terms: str
    rank: tuple[float, ...]
    words: str
    table_id: str
    made_at: float
    beaten: str | None = None
    """The words of the best before it."""


def id_of(key: str) -> str:
    """A key names a game's options, so it can be too long for an index."""
    return hashlib.sha256(key.encode()).hexdigest()


def of_player(connection: sa.Connection, player_id: str) -> list[Best]:
    """By game, and then the latest first."""
    return _select(connection, best_results.c.player_id == player_id)


def find(connection: sa.Connection, player_id: str, best_id: str) -> Best | None:
    return next(iter(_select(connection, best_results.c.player_id == player_id, best_results.c.id == best_id)), None)


def offer(connection: sa.Connection, player_id: str, results: Iterable[Best]) -> None:
    """Keeps each result that is the player's first or best on its terms."""
    if (
        connection.scalar(sa.select(players.c.id).where(players.c.id == player_id).with_for_update(key_share=True))
        is None
    ):
        return
    theirs = best_results.c.player_id == player_id
    room = MAX_FOR_A_PLAYER - connection.execute(sa.select(sa.func.count()).where(theirs)).scalar_one()
    for result in results:
        values = result._asdict() | {"player_id": player_id, "rank": msgspec.json.encode(result.rank).decode()}
        best = find(connection, player_id, result.id)
        if best is None and room > 0:
            connection.execute(best_results.insert().values(values))
            room -= 1
        elif best is not None and result.rank > best.rank:
            replacing = best_results.update().where(theirs, best_results.c.id == result.id)
            connection.execute(replacing.values(values | {"beaten": best.words}))


def _select(connection: sa.Connection, *which: sa.ColumnElement[bool]) -> list[Best]:
    query = sa.select(*best_results.c[Best._fields]).where(*which)
    return [
        Best(*row)._replace(rank=msgspec.json.decode(row.rank, type=tuple[float, ...]))
        for row in connection.execute(query.order_by(best_results.c.game, best_results.c.made_at.desc()))
    ]
