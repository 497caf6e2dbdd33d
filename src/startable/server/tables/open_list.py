"""Listing a table for everyone on the server, until it starts or its listing goes stale."""

from http import HTTPStatus

from msgspec.structs import replace

from startable.server.errors import Refusal, conflict
from startable.server.tables.commands import Command, logged_change
from startable.server.tables.meta import TableMeta
from startable.server.tables.position import Change, Position

_HOUR = 3600


def lifetime(meta: TableMeta) -> int:
    """The seconds that a listing lasts. The host of a quick game is waiting at the table, and will not for long."""
    return 24 * _HOUR if meta.timer is None else 7 * 24 * _HOUR if meta.timer > _HOUR else _HOUR


def is_listed(meta: TableMeta, wall_time: float) -> bool:
    return not meta.started and meta.listed_until > wall_time


def listed(meta: TableMeta, wall_time: float) -> TableMeta:
    return replace(meta, listed_until=wall_time + lifetime(meta))


def add(position: Position, sender: int, wall_time: float) -> Change:
    """For a table that is listed already, its time begins again."""
    _check(position.meta, sender)
    meta = listed(position.meta, wall_time)
    return logged_change(position, sender, "list", meta, [sender, " lists the table for everyone on this server."])


def remove(position: Position, sender: int, command: Command) -> Change:
    _check(position.meta, sender)
    if not position.meta.listed_until:
        raise conflict("The table is not listed.")
    meta = replace(position.meta, listed_until=0.0)
    return logged_change(position, sender, command.command, meta, [sender, " takes the table off the list."])


def _check(meta: TableMeta, sender: int) -> None:
    if not meta.seats[sender].host:
        raise Refusal(HTTPStatus.FORBIDDEN, "Only the host can list or unlist the table.")
    if meta.started:
        raise conflict("A table is listed only until its game starts.")
