"""The workshop's long-lived parts: the drafts, the workers that check them, and their runs in the lab."""

import hashlib
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from startable.server.lab_runs.runner import FOR_DRAFTS, Runs
from startable.server.workers.jobs import JobRunner
from startable.server.workers.pack_jobs import LoadedContent
from startable.server.workshop import jobs
from startable.server.workshop.drafts import Drafts
from startable.server.workshop.waiting import WaitingLine
from startable.store import drafts, players
from startable.store.drafts import Draft
from startable.store.rows import StoreError
from startable.store.store import Store

T = TypeVar("T")

JOB_SECONDS = 30
READING_SECONDS = 60
"""For a pack that is brought in, with its pictures."""


class Workshop:
    def __init__(self, store: Store) -> None:
        self.drafts = Drafts(store)
        self.runs = Runs(store.place, FOR_DRAFTS)
        self.line = WaitingLine()
        self._store = store
        # A pool of its own, so that a preview never waits behind a printout.
        self._jobs = JobRunner("The workshop is busy. Try again soon.")
        self._forms: dict[str, bytes] = {}
        self._may_have_leftovers = True
        store.listen(players.SIGN_OUTS, self._note_sign_out)

    async def run(self, address: str, job: Callable[[], T], seconds: float = JOB_SECONDS) -> T:
        too_late = f"That took over {seconds:g} seconds, and was stopped. The draft may be too large."
        return await self._jobs.run(address, job, seconds, too_late, "That failed. The server's log says why.")

    async def form(self, address: str, game_id: str) -> bytes:
        if game_id not in self._forms:
            self._forms[game_id] = await self.run(address, partial(jobs.form, game_id))
        return self._forms[game_id]

    async def contents(self, address: str, draft: Draft) -> LoadedContent:
        """Raises BadPack if the draft has mistakes."""
        held = await self.drafts.pictures(draft)

        async def without_pictures() -> LoadedContent:  # they would make the cache hundreds of megabytes
            loaded = await self.run(address, partial(jobs.contents, draft.game, draft.body, held))
            return replace(loaded, pictures=dict.fromkeys(loaded.pictures, b""))

        loaded = await self._jobs.cached((draft.game, hashlib.sha256(draft.body).digest(), *held), without_pictures)
        return replace(loaded, pictures={picture_id: held[picture_id] for picture_id in loaded.pictures})

    async def withdraw(self, player: str) -> None:
        """Ends the player's run, if one is going."""
        await self.runs.discard(lambda run: run.details.player == player and run.status.going)

    async def delete(self, draft: Draft) -> None:
        await self.drafts.delete(draft)
        await self.runs.discard(lambda run: run.details.draft == draft.id)

    async def tend(self, idle_seconds: float) -> None:
        """Ends idle workers, and removes the pictures and runs of a forgotten player's drafts. Call it periodically."""
        await self.runs.tend()
        self._jobs.pool.release_idle(idle_seconds)
        if self._may_have_leftovers:
            self._may_have_leftovers = False
            try:
                await self._remove_leftovers()
            except StoreError:
                self._may_have_leftovers = True

    async def close(self) -> None:
        await self._jobs.close()
        await self.runs.close()

    def _note_sign_out(self) -> None:
        self._may_have_leftovers = True

    async def _remove_leftovers(self) -> None:
        await self.drafts.release_stale_pictures()
        named = {run.details.draft for run in self.runs.latest_first()}
        gone = named - await self._store.read(drafts.existing, named)
        await self.runs.discard(lambda run: run.details.draft in gone)
