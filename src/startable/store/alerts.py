"""Reads and writes of alerts: where each player wants them, how far each table has been followed, and the queue."""

import secrets
import zlib
from collections.abc import Collection
from typing import NamedTuple

import sqlalchemy as sa

from startable.store.schema import alert_channels as channels
from startable.store.schema import alert_queue as queue
from startable.store.schema import alert_watches as watches
from startable.store.schema import push_keys, seatings, steps


class Channel(NamedTuple):
    """A browser's push subscription, or a webhook."""

    id: str
    player_id: str
    kind: str
    url: str
    site: str
    """This server's address, as the player reaches it."""
    made_at: float
    device_id: str | None = None
    browser_keys: str | None = None
    """As JSON."""
    server_key: str | None = None
    """The public key that the browser subscribed with."""
    problem: str | None = None
    """Why the last try failed."""
    is_on: bool = True


class Watch(NamedTuple):
    """What one player has seen and been told of one table. Times are times of day."""

    table_id: str
    player_id: str
    version: int = 0
    """How often it has been stored. Of two servers that change one version, only the first succeeds."""
    step: int = -1
    """The table's last step that this takes into account."""
    due_at: float | None = None
    """When an alert is due, unless something happens before."""
    active_at: float = 0.0
    seen_step: int = -1
    stage: int = 0
    """The furthest that the player knows the game to have come."""
    news_since: float | None = None
    """Since when there has been something to tell."""
    told_step: int | None = None
    """The step at which the player was told of their turn, until a new turn is found."""
    reminded_of: float = 0.0
    """The end of the last timer that the player was reminded of."""


class Alert(NamedTuple):
    tag: str
    """It takes the place of any waiting alert with this tag."""
    message: str
    table_id: str | None = None
    asked_at: int | None = None
    """If it asks for a move at that table, the step at which it did."""


class Delivery(NamedTuple):
    """An alert that waits for one channel."""

    id: str
    tries: int
    alert: Alert
    channel: Channel


_CHANNEL = channels.c[Channel._fields]
_LISTENS = sa.exists().where(channels.c.player_id == seatings.c.player_id, channels.c.is_on)
_SEATINGS = seatings.outerjoin(
    watches, (watches.c.table_id == seatings.c.table_id) & (watches.c.player_id == seatings.c.player_id)
)


def public_key(connection: sa.Connection) -> str | None:
    """The key for new subscriptions. Servers that race, or a restore, can bring more than one; each stays good."""
    found: str | None = connection.scalar(sa.select(sa.func.min(push_keys.c.id)))
    return found


def private_key(connection: sa.Connection, public: str | None) -> str | None:
    found: str | None = connection.scalar(sa.select(push_keys.c.private).where(push_keys.c.id == public))
    return found


def add_key(connection: sa.Connection, public: str, private: str) -> None:
    connection.execute(push_keys.insert().values(id=public, private=private))


def channels_of(connection: sa.Connection, player_id: str) -> list[Channel]:
    query = sa.select(*_CHANNEL).where(channels.c.player_id == player_id).order_by(*channels.c["made_at", "id"])
    return [Channel._make(row) for row in connection.execute(query)]


def add_browser(connection: sa.Connection, new: Channel) -> None:
    """Replaces the device's subscription, and this same one if the browser was another device before."""
    same = (channels.c.url == new.url) & (channels.c.browser_keys == new.browser_keys)
    connection.execute(channels.delete().where((channels.c.device_id == new.device_id) | same))
    connection.execute(channels.insert(), new._asdict())


def add_webhook(connection: sa.Connection, new: Channel, most: int) -> bool:
    """Adds it in place of the player's with the same address, unless that would make more than `most`."""
    mine = (channels.c.player_id == new.player_id) & channels.c.device_id.is_(None)
    connection.execute(channels.delete().where(mine, channels.c.url == new.url))
    if fits := connection.execute(sa.select(sa.func.count()).where(mine)).scalar_one() < most:
        connection.execute(channels.insert(), new._asdict())
    return fits


def remove_channel(connection: sa.Connection, channel_id: str) -> None:
    connection.execute(channels.delete().where(channels.c.id == channel_id))


def set_health(connection: sa.Connection, channel_id: str, problem: str | None, is_on: bool | None = None) -> None:
    """With `is_on` the channel is also switched on or off. One that is off keeps no alerts."""
    switch = {} if is_on is None else {"is_on": is_on}
    connection.execute(channels.update().where(channels.c.id == channel_id).values(problem=problem, **switch))
    if is_on is False:
        connection.execute(queue.delete().where(queue.c.channel_id == channel_id))


def switch_off_all(connection: sa.Connection, player_id: str, why: str) -> None:
    for channel in channels_of(connection, player_id):
        set_health(connection, channel.id, why, is_on=False)


def watches_at(connection: sa.Connection, table_ids: Collection[str]) -> list[Watch]:
    """One for each player at these tables who has a channel that is on. Its version is 0 if it is not stored yet."""
    query = sa.select(*seatings.c["table_id", "player_id"], *watches.c[Watch._fields[2:]]).select_from(_SEATINGS)
    rows = connection.execute(query.where(seatings.c.table_id.in_(table_ids), _LISTENS))
    return [Watch(row.table_id, row.player_id) if row.version is None else Watch._make(row) for row in rows]


def due_watches(connection: sa.Connection, now: float, most: int) -> list[Watch]:
    query = sa.select(*watches.c[Watch._fields]).where(watches.c.due_at <= now).order_by(watches.c.due_at)
    return [Watch._make(row) for row in connection.execute(query.limit(most))]


def tables_left_behind(connection: sa.Connection, player_id: str | None = None) -> set[str]:
    """The tables that some listening player's watch lags behind: their server stopped, or the channel is new."""
    listeners = sa.select(channels.c.player_id).where(channels.c.is_on)
    if player_id is not None:
        listeners = listeners.where(channels.c.player_id == player_id)
    unwatched = seatings.c.player_id.in_(listeners), seatings.c.playing == sa.true(), watches.c.version.is_(None)
    has_more = sa.exists().where(steps.c.table_id == watches.c.table_id, steps.c.step == watches.c.step + 1)
    seated = sa.exists().where(seatings.c.table_id == watches.c.table_id, seatings.c.player_id == watches.c.player_id)
    return {
        *connection.scalars(sa.select(seatings.c.table_id).select_from(_SEATINGS).where(*unwatched)),
        *connection.scalars(sa.select(watches.c.table_id).where(watches.c.player_id.in_(listeners), seated, has_more)),
    }


def save_watch(connection: sa.Connection, watch: Watch, keep: bool, alert: Alert | None, now: float) -> bool:
    """Stores or deletes the watch and queues its alert, unless another server has changed it since it was read.

    If another has stored it for the first time, its key is broken instead.
    """
    row = watches.c.table_id == watch.table_id, watches.c.player_id == watch.player_id
    unchanged, values = watches.c.version == watch.version, watch._asdict() | {"version": watch.version + 1}
    if not keep:
        saved = connection.execute(watches.delete().where(*row, unchanged)).rowcount > 0
    elif watch.version:
        saved = connection.execute(watches.update().where(*row, unchanged).values(values)).rowcount > 0
    else:
        connection.execute(watches.insert(), values)
        saved = True
    if saved and alert:
        enqueue(connection, [watch.player_id], alert, now)
    return saved


def postpone(connection: sa.Connection, table_id: str, until: float) -> None:
    connection.execute(watches.update().where(watches.c.table_id == table_id).values(due_at=until))


def history(
    connection: sa.Connection, table_id: str, first: int, last: int
) -> list[tuple[int, str, int | None, str, bytes]]:
    """The number, kind, seat, text and ledger of each of those steps. Their states are not read."""
    query = sa.select(*steps.c["step", "kind", "seat", "text", "ledger"]).order_by(steps.c.step)
    rows = connection.execute(query.where(steps.c.table_id == table_id, steps.c.step.between(first, last)))
    return [(row.step, row.kind, row.seat, row.text, zlib.decompress(row.ledger)) for row in rows]


def enqueue(connection: sa.Connection, player_ids: Collection[str], alert: Alert, now: float) -> None:
    listening = sa.select(channels.c.id).where(channels.c.player_id.in_(player_ids), channels.c.is_on)
    for channel_id in connection.scalars(listening).all():
        connection.execute(queue.delete().where(queue.c.channel_id == channel_id, queue.c.tag == alert.tag))
        waiting = {"id": secrets.token_hex(12), "channel_id": channel_id, "due_at": now, "tries": 0}
        connection.execute(queue.insert(), waiting | alert._asdict())


def due_deliveries(connection: sa.Connection, now: float, most: int) -> list[Delivery]:
    columns = queue.c.id.label("delivery_id"), queue.c.tries, *queue.c[Alert._fields], *_CHANNEL
    query = sa.select(*columns).join_from(queue, channels).where(queue.c.due_at <= now).order_by(queue.c.due_at)
    channel_from = -len(Channel._fields)
    return [
        Delivery(row.delivery_id, row.tries, Alert._make(row[2:channel_from]), Channel._make(row[channel_from:]))
        for row in connection.execute(query.limit(most))
    ]


def claim(connection: sa.Connection, delivery: Delivery, again_at: float) -> bool:
    """Makes the next try this server's, if no other has taken it, and sets the time of the one after."""
    untaken = queue.update().where(queue.c.id == delivery.id, queue.c.tries == delivery.tries)
    return connection.execute(untaken.values(tries=delivery.tries + 1, due_at=again_at)).rowcount > 0


def dequeue(connection: sa.Connection, delivery_id: str) -> None:
    connection.execute(queue.delete().where(queue.c.id == delivery_id))
