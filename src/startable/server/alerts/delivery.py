"""Sends the queued alerts, tries again after a failure, and switches off a channel that goes on failing."""

import asyncio
import logging
from contextlib import suppress
from functools import partial
from typing import cast

import msgspec

from startable.engine.errors import BadInput, MissingExtra
from startable.server import metrics
from startable.server.alerts import outgoing, push, schedule, webhooks
from startable.server.alerts.addresses import AllowedAddresses, Kind
from startable.server.alerts.messages import HOUR, MINUTE, Message
from startable.server.alerts.outgoing import Failure, Post
from startable.server.clock import Clock
from startable.server.errors import Refusal
from startable.server.logs import log_fields
from startable.server.tables.registry import TableRegistry
from startable.store import alerts as stored
from startable.store.alerts import Channel, Delivery
from startable.store.rows import StoreError
from startable.store.store import Store

logger = logging.getLogger(__name__)

RETRY_SECONDS = (MINUTE, 5 * MINUTE, 30 * MINUTE, 2 * HOUR, 6 * HOUR, 12 * HOUR)
"""The waits between an alert's tries. The first is longer than a try, so no other server joins in meanwhile."""
_MAX_WAITING = 500
_MAX_SENDING = 32
_CLOSE_SECONDS = 3.0


class Sender:
    def __init__(self, store: Store, tables: TableRegistry, clock: Clock, allowed: AllowedAddresses) -> None:
        self._store = store
        self._tables = tables
        self._clock = clock
        self._allowed = allowed
        self._under_way: dict[str, asyncio.Task[None]] = {}
        self._sending = asyncio.Semaphore(_MAX_SENDING)
        self._closed = False

    async def start_due(self) -> None:
        """Starts on each alert that is due, and does not wait for them: a slow service must hold up no other."""
        for delivery in await self._store.read(stored.due_deliveries, self._clock.wall_time(), _MAX_WAITING):
            if delivery.id not in self._under_way and len(self._under_way) < _MAX_WAITING:
                self._under_way[delivery.id] = asyncio.create_task(self._deliver(delivery))

    async def finish(self, seconds: float | None = None) -> None:
        if self._under_way:
            await asyncio.wait(self._under_way.values(), timeout=seconds)

    async def close(self) -> None:
        """Lets the requests finish that are on their way, since one that is cut off will be made again."""
        self._closed = True
        await self.finish(_CLOSE_SECONDS)
        for task in self._under_way.values():
            task.cancel()

    async def send(self, channel: Channel, message: Message) -> Failure | None:
        try:
            failure = await outgoing.send(await self._post_for(channel, message))
        except (BadInput, MissingExtra) as error:
            failure = Failure(str(error))
        metrics.ALERTS.labels(channel.kind, "failed" if failure else "sent").inc()
        return failure

    async def _post_for(self, channel: Channel, message: Message) -> Post:
        address = self._allowed.check(channel.url, [cast(Kind, channel.kind)])  # the operator's list may have changed
        if channel.browser_keys is None:
            return webhooks.post_for(address, message, channel.site)
        push.require()
        if (private_key := await self._store.read(stored.private_key, channel.server_key)) is None:
            raise BadInput("The server has lost the key that this browser subscribed with.")
        keys, now = msgspec.json.decode(channel.browser_keys, type=push.BrowserKeys), self._clock.wall_time()
        return await asyncio.to_thread(push.post_for, address.url, keys, private_key, message, channel.site, now)

    async def _deliver(self, delivery: Delivery) -> None:
        try:
            async with self._sending:
                with suppress(StoreError, Refusal):  # it stays in the queue
                    await self._try(delivery)
        except Exception:
            logger.exception("An alert could not be sent.")
        finally:
            del self._under_way[delivery.id]

    async def _try(self, delivery: Delivery) -> None:
        channel, is_last = delivery.channel, delivery.tries >= len(RETRY_SECONDS)
        again_at = self._clock.wall_time() + RETRY_SECONDS[-1 if is_last else delivery.tries]
        if self._closed or not await self._store.write(partial(stored.claim, delivery=delivery, again_at=again_at)):
            return
        dequeue = partial(stored.dequeue, delivery_id=delivery.id)
        if await self._is_outdated(delivery):
            await self._store.write(dequeue)
            return
        failure = await self.send(channel, msgspec.json.decode(delivery.alert.message, type=Message))
        report = partial(stored.set_health, channel_id=channel.id, problem=failure and failure.reason)
        if failure is None:
            await self._store.write(dequeue)
            if channel.problem:
                await self._store.write(report)
        elif failure.final or is_last:
            await self._store.write(partial(report, is_on=False))
            logger.info("A channel for alerts was switched off.", extra=log_fields(kind=channel.kind))
        else:
            await self._store.write(report)

    async def _is_outdated(self, delivery: Delivery) -> bool:
        """Whether it asks for a move that the player has made since, or can no longer make."""
        alert, player = delivery.alert, delivery.channel.player_id
        if alert.table_id is None or alert.asked_at is None:
            return False
        position = (await self._tables.open(alert.table_id)).position
        return schedule.last_move(position, player) > alert.asked_at or not schedule.asked_seats(position, player)
