"""When each slow table must next be looked at, and the times in which a server was running."""

from typing import NamedTuple

import sqlalchemy as sa

from startable.store.schema import uptimes, wake_times


class WakeTime(NamedTuple):
    table_id: str
    step: int
    wakes_at: float
    repaid_until: float
    """The table's timers have been given back what outages took before this time of day."""


def earliest(connection: sa.Connection, most: int) -> list[WakeTime]:
    query = wake_times.select().order_by(wake_times.c.wakes_at).limit(most)
    return [WakeTime(*row) for row in connection.execute(query)]


def put(connection: sa.Connection, table_id: str, step: int, wakes_at: float | None) -> None:
    """For a step's own transaction, so no other can add the row meanwhile. None removes the wake time."""
    if not move(connection, table_id, step, wakes_at) and wakes_at is not None:
        connection.execute(wake_times.insert().values(WakeTime(table_id, step, wakes_at, 0.0)._asdict()))


def move(connection: sa.Connection, table_id: str, step: int, wakes_at: float | None) -> bool:
    """Changes or removes a wake time, unless it was worked out from a later step. Returns whether it did."""
    change = wake_times.delete() if wakes_at is None else wake_times.update().values(step=step, wakes_at=wakes_at)
    return bool(connection.execute(change.where(wake_times.c.table_id == table_id, wake_times.c.step <= step)).rowcount)


def claim(connection: sa.Connection, due: WakeTime, until: float) -> bool:
    """Puts a wake time off, so that one server alone acts on it. Returns False if another was first."""
    unchanged = wake_times.c.table_id == due.table_id, wake_times.c.wakes_at == due.wakes_at
    return bool(connection.execute(wake_times.update().where(*unchanged).values(wakes_at=until)).rowcount)


def note_repaid(connection: sa.Connection, table_id: str, until: float) -> None:
    connection.execute(wake_times.update().where(wake_times.c.table_id == table_id).values(repaid_until=until))


def save_uptime(connection: sa.Connection, uptime_id: str, began: float, ended: float, oldest: float) -> None:
    """Extends an uptime. Adding a new one also deletes those that ended before `oldest`."""
    if not connection.execute(uptimes.update().where(uptimes.c.id == uptime_id).values(ended=ended)).rowcount:
        connection.execute(uptimes.delete().where(uptimes.c.ended < oldest))
        connection.execute(uptimes.insert().values(id=uptime_id, began=began, ended=ended))


def uptimes_since(connection: sa.Connection, start: float) -> list[tuple[float, float]]:
    query = sa.select(uptimes.c.began, uptimes.c.ended).where(uptimes.c.ended >= start)
    return [(began, ended) for began, ended in connection.execute(query)]
