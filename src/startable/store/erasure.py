"""Reads and rewrites the parts of stored steps that hold people's names and words. Nothing else changes a step."""

import zlib
from collections.abc import Sequence
from typing import NamedTuple

import msgspec
import sqlalchemy as sa

from startable.engine.records import Line
from startable.store.schema import former_seatings, seatings, steps, table_summaries

ERASURES = "erasures"
"""The topic of a write after which a log in memory may hold more than the stored one."""

_WORDS = steps.c["step", "seat", "ledger", "lines"]


class StepWords(NamedTuple):
    step: int
    seat: int | None
    ledger: bytes
    lines: list[Line]


def tables_of(connection: sa.Connection, player_id: str) -> list[str]:
    """Those at which the player sits, or once did."""
    present, former = (sa.select(t.c.table_id).where(t.c.player_id == player_id) for t in (seatings, former_seatings))
    return list(connection.scalars(present.union(former)))


def words_before(connection: sa.Connection, table_id: str, step: int | None, most: int) -> list[StepWords]:
    """Those of the steps before that one, or with None of the last steps. The latest comes first."""
    query = sa.select(*_WORDS).where(steps.c.table_id == table_id).order_by(steps.c.step.desc()).limit(most)
    return [
        StepWords(row.step, row.seat, zlib.decompress(row.ledger), msgspec.json.decode(row.lines, type=list[Line]))
        for row in connection.execute(query if step is None else query.where(steps.c.step < step))
    ]


def rewrite(connection: sa.Connection, table_id: str, changed: Sequence[StepWords]) -> None:
    for each in changed:
        values = {"ledger": zlib.compress(each.ledger, 1), "lines": msgspec.json.encode(each.lines).decode()}
        connection.execute(steps.update().where(steps.c.table_id == table_id, steps.c.step == each.step).values(values))
    _drop_summary(connection, table_id)


def copy(source: sa.Connection, target: sa.Connection, table_id: str) -> None:
    """Gives the steps that two databases share the source's words."""
    query = sa.select(*steps.c["step", "made_at", "ledger", "lines"]).where(steps.c.table_id == table_id)
    for row in source.execute(query):
        same = steps.c.table_id == table_id, steps.c.step == row.step, steps.c.made_at == row.made_at
        target.execute(steps.update().where(*same).values(ledger=row.ledger, lines=row.lines))
    _drop_summary(target, table_id)


def _drop_summary(connection: sa.Connection, table_id: str) -> None:
    """It has the seats' names, and is made again when it is needed."""
    connection.execute(table_summaries.delete().where(table_summaries.c.table_id == table_id))
