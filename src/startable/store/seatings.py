"""The index of which players sit at which tables. Each step's `ledger` is the truth; this only finds the tables."""

from collections.abc import Collection
from typing import NamedTuple

import sqlalchemy as sa

from startable.store import queries
from startable.store.rows import StepRow, TableRow
from startable.store.schema import former_seatings, players, seatings, steps


class Place(NamedTuple):
    """Where a table stands in a player's list, which runs from the greatest to the least."""

    playing: bool
    listed_at: float
    """When the player sat down or, once the game is over, when it ended."""
    table_id: str


class Listed(NamedTuple):
    place: Place
    table: TableRow
    last: StepRow
    changed_at: float


_PLACE = seatings.c["playing", "listed_at", "table_id"]


def index(connection: sa.Connection, table_id: str, player_ids: Collection[str], playing: bool, step: int) -> None:
    """Lists the table for those players alone. Entries that are new, or whose game has ended, get that step's time."""
    here = seatings.c.table_id == table_id
    gone = seatings.c.player_id.not_in(player_ids)
    noted = sa.exists().where(
        former_seatings.c.table_id == table_id, former_seatings.c.player_id == seatings.c.player_id
    )
    leaving = sa.select(*seatings.c["player_id", "table_id"]).where(here, gone, ~noted)
    connection.execute(former_seatings.insert().from_select(["player_id", "table_id"], leaving))
    connection.execute(seatings.delete().where(here, gone | (seatings.c.playing != playing)))
    made_at = sa.select(steps.c.made_at).where(steps.c.table_id == table_id, steps.c.step == step).scalar_subquery()
    missing = sa.select(players.c.id, sa.literal(table_id), sa.literal(playing), made_at).where(
        players.c.id.in_(player_ids), ~sa.exists().where(here, seatings.c.player_id == players.c.id)
    )
    connection.execute(seatings.insert().from_select(["player_id", "table_id", "playing", "listed_at"], missing))


def table_ids(connection: sa.Connection, player_id: str, only_in_play: bool = False) -> list[str]:
    query = sa.select(seatings.c.table_id).where(seatings.c.player_id == player_id)
    return list(connection.scalars(query.where(seatings.c.playing) if only_in_play else query))


def page(
    connection: sa.Connection, player_id: str, playing: bool | None, after: Place | None, most: int
) -> list[Listed]:
    """Some of a player's tables, each with its last step."""
    query = sa.select(*_PLACE).where(seatings.c.player_id == player_id)
    if playing is not None:
        query = query.where(seatings.c.playing == playing)
    if after is not None:
        query = query.where(sa.tuple_(*_PLACE) < sa.tuple_(*map(sa.literal, after)))
    places = [Place(*row) for row in connection.execute(query.order_by(*map(sa.desc, _PLACE)).limit(most))]
    ids = [place.table_id for place in places]
    rows, lasts = queries.table_rows(connection, ids), queries.last_steps(connection, ids)
    return [
        Listed(place, rows[place.table_id], *lasts[place.table_id])
        for place in places
        if place.table_id in rows and place.table_id in lasts  # another server may have deleted it meanwhile
    ]
