"""The time between a table's steps. Only differences are given, so the database's clock need not be the server's."""

from collections.abc import Collection

import sqlalchemy as sa

from startable.store.schema import steps


def span(connection: sa.Connection, table_id: str, last: int) -> float:
    """The seconds from the table's first step to that one."""
    return _since(connection, table_id, last, steps.c.step == 0)


def since_activity(
    connection: sa.Connection, table_id: str, last: int, seats: Collection[int], commands: Collection[str]
) -> float:
    """The seconds up to that step from the last move, the last of those commands, or any step by those seats."""
    played = (steps.c.step == 0) | (steps.c.kind == "action")
    return _since(connection, table_id, last, played | steps.c.text.in_(commands) | steps.c.seat.in_(seats))


def _since(connection: sa.Connection, table_id: str, last: int, which: sa.ColumnElement[bool]) -> float:
    made_at = sa.select(steps.c.made_at).where(steps.c.table_id == table_id, steps.c.step <= last)
    latest = made_at.order_by(steps.c.step.desc()).limit(1)
    start, end = connection.scalar(latest.where(which)), connection.scalar(latest)
    return 0.0 if start is None or end is None else max(0.0, float(end - start))
