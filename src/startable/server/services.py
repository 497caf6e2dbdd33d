"""The server's long-lived parts, made once and reached by every route."""

import asyncio
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from startable.server.alerts.addresses import Service
from startable.server.alerts.service import Alerts
from startable.server.bots import Bots
from startable.server.clock import Clock
from startable.server.club import open_tables, ratings
from startable.server.lab_runs.runner import Runs
from startable.server.operator.stored_tables import StoredTables
from startable.server.packs import PackLibrary
from startable.server.players import bests, listing
from startable.server.players.directory import Players
from startable.server.render.scenes import Renderer
from startable.server.replays.library import Library
from startable.server.replays.reviews import Reviews
from startable.server.replays.uploaded import UploadedRecord
from startable.server.tables.absences import Absences
from startable.server.tables.create import TableCreator
from startable.server.tables.registry import TableRegistry
from startable.server.workshop.service import Workshop
from startable.store.store import Store

IDLE_SECONDS = 600
"""Until an idle worker process is ended."""
EMPTY_SECONDS = 60
"""Until a table that nobody is at leaves memory. It comes back with one read, so this is shorter than for a worker."""


class Services:
    def __init__(
        self,
        store: Store,
        pack_paths: Sequence[Path] = (),
        clock: Clock | None = None,
        own_bots: Sequence[str] = (),
        max_tables: int | None = None,
        records: Sequence[UploadedRecord] = (),
        alert_services: Sequence[Service] = (),
    ) -> None:
        self.bots = Bots(own_bots)
        self.clock = clock or Clock()
        self.store = store
        self.runs = Runs(store.place)
        self.workshop = Workshop(store)
        self.renderer = Renderer()
        self.library = Library(records)
        self.reviews = Reviews()
        self.packs = PackLibrary(store, pack_paths)
        self.tables = TableRegistry(store, self.clock, self.bots)
        self.creator = TableCreator(store, self.tables, self.packs, self.bots, self.clock, max_tables)
        self.players = Players(store, self.clock)
        self.alerts = Alerts(store, self.tables, self.clock, alert_services)
        self.absences = Absences(self.tables, self.alerts.notify)
        self.stored_tables = StoredTables(store, self.tables.note_deletion)
        self.tables.milestones.add(listing.index_seats)
        self.tables.milestones.add(open_tables.index)
        self.tables.milestones.add(ratings.record)
        self.tables.milestones.add(partial(bests.record, self.clock))

    async def tidy(self) -> None:
        """Releases idle tables, workers and records, until it is cancelled."""
        while True:
            await self.runs.tend()
            await self.workshop.tend(IDLE_SECONDS / 2)
            await asyncio.sleep(EMPTY_SECONDS / 4)
            self.tables.release_idle(self.clock.now() - EMPTY_SECONDS)
            self.bots.pool.release_idle(IDLE_SECONDS)
            self.packs.jobs.pool.release_idle(IDLE_SECONDS / 10)
            self.library.tidy(IDLE_SECONDS / 2)
            self.reviews.pool.release_idle(IDLE_SECONDS / 10)

    async def close(self) -> None:
        await self.alerts.close()
        await self.tables.close()
        self.players.sessions.close()
        self.renderer.process.stop()
        await self.bots.pool.close()
        await self.packs.jobs.close()
        await self.reviews.close()
        await self.library.close()
        await self.runs.close()
        await self.workshop.close()
        await self.store.close()
