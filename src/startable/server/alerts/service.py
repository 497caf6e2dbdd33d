"""Puts the parts of the alerts together, and runs them in the background."""

import asyncio
import logging
from collections.abc import Collection, Iterable
from functools import partial

from startable.server.alerts.addresses import AllowedAddresses, Service
from startable.server.alerts.channels import Channels
from startable.server.alerts.delivery import Sender
from startable.server.alerts.messages import Message
from startable.server.alerts.watcher import Watcher
from startable.server.alerts.wording import Wording
from startable.server.clock import Clock
from startable.server.tables.position import Position
from startable.server.tables.registry import TableRegistry
from startable.store import alerts as stored
from startable.store.rows import StoreError
from startable.store.store import Store

logger = logging.getLogger(__name__)

POLL_SECONDS = 2.0


class Alerts:
    def __init__(self, store: Store, tables: TableRegistry, clock: Clock, more_services: Iterable[Service]) -> None:
        allowed = AllowedAddresses(more_services)
        self._store = store
        self._clock = clock
        self._sender = Sender(store, tables, clock, allowed)
        self.watcher = Watcher(store, tables, clock)
        self.channels = Channels(store, clock, allowed, self.watcher, self._sender)
        self._polling: asyncio.Task[None] | None = None
        self._running = asyncio.Lock()
        tables.on_step = self.watcher.note_step
        tables.waker.on_missed_turn = self._tell_of_missed_turn

    def start(self) -> None:
        self._polling = asyncio.create_task(self._poll())

    async def notify(self, player_ids: Collection[str], message: Message) -> None:
        """Queues an alert for each channel of these players, whether they are active or not."""
        now = self._clock.wall_time()
        await self._store.write(partial(stored.enqueue, player_ids=player_ids, alert=message.stored(), now=now))

    async def settle(self) -> None:
        """Does at once all that is due, and returns when it has been sent."""
        await self._run_due()
        await self._sender.finish()

    async def close(self) -> None:
        if self._polling is not None:
            self._polling.cancel()
        await self._sender.close()

    async def _tell_of_missed_turn(self, table_id: str, position: Position, number: int) -> None:
        seat = position.meta.seats[number]
        if seat.player is not None:
            await self.notify([seat.player], Wording(table_id, position, {number}).missed_turn(seat.bot_for_one_turn))

    async def _run_due(self) -> None:
        async with self._running:
            await self.watcher.run_due()
            await self._sender.start_due()

    async def _poll(self) -> None:
        failing = False
        while True:
            await asyncio.sleep(POLL_SECONDS)
            try:
                await self._run_due()
                failing = False
            except Exception as error:
                if not failing:
                    logger.error("Alerts have to wait: %s", error, exc_info=not isinstance(error, StoreError))
                failing = True
