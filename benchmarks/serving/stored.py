"""Reads tables straight from the database, so that no server knows that they were asked for."""

import sqlalchemy as sa

from startable import Game
from startable.server.tables.position import Position
from startable.server.workers.setups import Setup, game_of
from startable.store import queries
from startable.store.rows import StepRow
from startable.store.schema import steps, tables


def table_ids(connection: sa.Connection) -> list[str]:
    return list(connection.scalars(sa.select(tables.c.id)))


def game_and_seed(connection: sa.Connection, table_id: str) -> tuple[Game, int]:
    row = queries.table(connection, table_id)
    assert row is not None
    return game_of(Setup(row.game, row.players, row.options, row.content)), row.seed


def last_step(connection: sa.Connection, table_id: str) -> int:
    return int(connection.scalar(sa.select(sa.func.max(steps.c.step)).where(steps.c.table_id == table_id)) or 0)


def history(connection: sa.Connection, table_id: str) -> list[StepRow]:
    return queries.steps_between(connection, table_id, 0, last_step(connection, table_id))


def times(connection: sa.Connection, table_id: str) -> dict[int, float]:
    """When each step was stored."""
    query = sa.select(steps.c.step, steps.c.made_at).where(steps.c.table_id == table_id)
    return {row.step: row.made_at for row in connection.execute(query)}


def position(connection: sa.Connection, table_id: str) -> Position:
    last = last_step(connection, table_id)
    [row] = queries.steps_between(connection, table_id, last, last)
    return Position.stored(game_and_seed(connection, table_id)[0], row)
