"""Reads and writes of players and their devices. Every secret reaches this module as a hash."""

import secrets
from collections.abc import Collection
from typing import NamedTuple

import sqlalchemy as sa

from startable.store import alerts, queries
from startable.store.schema import best_results, devices, drafts, players, ratings, seatings, site

SIGN_OUTS = "sign-outs"
"""The topic of every write that may sign a device out."""
MAX_DEVICES = 100
"""Beyond these, a player's device that has been idle longest is signed out."""


class Device(NamedTuple):
    """A browser or program that is signed in."""

    id: str
    """The hash of its key."""
    player: str
    name: str
    """The player's."""
    label: str
    made_at: float
    seen_at: float
    has_recovery_code: bool = False


_DEVICES = sa.select(
    *devices.c["id", "player_id"],
    players.c.name,
    *devices.c["label", "made_at", "seen_at"],
    players.c.recovery_hash.is_not(None),
).join_from(devices, players)


def site_id(connection: sa.Connection) -> str | None:
    """What tells this database from others. It is made with the first player."""
    found: str | None = connection.scalar(sa.select(site.c.name))
    return found


def device(connection: sa.Connection, device_id: str) -> Device | None:
    row = connection.execute(_DEVICES.where(devices.c.id == device_id)).first()
    return None if row is None else Device._make(row)


def devices_of(connection: sa.Connection, player_id: str) -> list[Device]:
    query = _DEVICES.where(devices.c.player_id == player_id).order_by(devices.c.seen_at.desc(), devices.c.id)
    return [Device._make(row) for row in connection.execute(query)]


def signed_in(connection: sa.Connection, device_ids: Collection[str]) -> set[str]:
    return set(connection.scalars(sa.select(devices.c.id).where(devices.c.id.in_(device_ids))))


def names(connection: sa.Connection, player_ids: Collection[str]) -> dict[str, str]:
    query = sa.select(*players.c["id", "name"]).where(players.c.id.in_(player_ids))
    return {row.id: row.name for row in connection.execute(query)}


def belongings(connection: sa.Connection, player_id: str) -> dict[str, int]:
    """How many the player has of each thing that they would miss, by its name. What they lack is left out."""
    kinds = {"table": seatings, "rating": ratings, "best result": best_results, "draft": drafts}
    counts = {
        name: connection.scalar(sa.select(sa.func.count()).where(kind.c.player_id == player_id))
        for name, kind in kinds.items()
    }
    return {name: count for name, count in counts.items() if count}


def add_player(connection: sa.Connection, first: Device) -> None:
    if site_id(connection) is None:
        connection.execute(site.insert().values(id=0, name=secrets.token_hex(4), sign_outs=0))
    connection.execute(
        players.insert().values(id=first.player, name=first.name, made_at=first.made_at, changed_at=0.0, link_until=0.0)
    )
    _add_device(connection, first)


def note_seen(connection: sa.Connection, device_id: str, now: float) -> None:
    connection.execute(devices.update().where(devices.c.id == device_id).values(seen_at=now))


def admitted_by(connection: sa.Connection, code_hash: str, now: float) -> tuple[str, str] | None:
    """The id and name of the player whose recovery code or personal link that is."""
    row = connection.execute(sa.select(*players.c["id", "name"]).where(_admits(code_hash, now))).first()
    return None if row is None else (row.id, row.name)


def sign_in(connection: sa.Connection, new: Device, code_hash: str) -> bool:
    """Adds a device, unless the code has been voided meanwhile."""
    admitting = players.update().where(players.c.id == new.player, _admits(code_hash, new.made_at))
    if not connection.execute(admitting.values(changed_at=queries.now(connection))).rowcount:
        return False
    if idle := [each.id for each in devices_of(connection, new.player)[MAX_DEVICES - 1 :]]:
        _remove_devices(connection, devices.c.id.in_(idle))
    _add_device(connection, new)
    return True


def update(connection: sa.Connection, sender: Device, **values: object) -> bool:
    """Changes the sender's player, unless the sender has been signed out meanwhile."""
    row = players.c.id == sender.player
    connection.execute(players.update().where(row).values(changed_at=queries.now(connection)))  # takes the row's lock
    if not signed_in(connection, [sender.id]):
        return False
    connection.execute(players.update().where(row).values(**values))
    return True


def sign_out(connection: sa.Connection, sender: Device, device_id: str) -> bool:
    """Signs out one of the sender's devices. The personal link goes too, since that device may still have it."""
    if allowed := update(connection, sender, link_hash=None):
        _remove_devices(connection, devices.c.player_id == sender.player, devices.c.id == device_id)
    return allowed


def renew(connection: sa.Connection, sender: Device, new: Device, recovery_hash: str) -> bool:
    """Replaces every secret of the sender's player."""
    if allowed := update(connection, sender, link_hash=None, recovery_hash=recovery_hash):
        _remove_devices(connection, devices.c.player_id == sender.player)
        alerts.switch_off_all(connection, sender.player, "Your key was renewed. Remove this if it is not yours.")
        _add_device(connection, new)
    return allowed


def forget(connection: sa.Connection, sender: Device) -> bool:
    if allowed := update(connection, sender, link_hash=None):
        delete(connection, sender.player)
    return allowed


def delete(connection: sa.Connection, player_id: str) -> None:
    """By their foreign keys, all rows that belong to the player go too."""
    _remove_devices(connection, devices.c.player_id == player_id)
    connection.execute(players.delete().where(players.c.id == player_id))
    queries.note_deletion(connection, player_id)


def count_sign_out(connection: sa.Connection) -> None:
    """Tells each server, at its next read of a table, that the devices which it remembers may be gone."""
    connection.execute(site.update().values(sign_outs=site.c.sign_outs + 1))


def _admits(code_hash: str, now: float) -> sa.ColumnElement[bool]:
    by_link = (players.c.link_hash == code_hash) & (players.c.link_until > now)
    return by_link | (players.c.recovery_hash == code_hash)


def _add_device(connection: sa.Connection, new: Device) -> None:
    values = {"id": new.id, "player_id": new.player, "label": new.label, "made_at": new.made_at, "seen_at": new.seen_at}
    connection.execute(devices.insert().values(values))


def _remove_devices(connection: sa.Connection, *which: sa.ColumnElement[bool]) -> None:
    if connection.execute(devices.delete().where(*which)).rowcount:
        count_sign_out(connection)
