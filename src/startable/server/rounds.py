"""Lets a busy server's moves in a few at a time.

Moves that go together share a commit, and find each stage's code still in the processor's caches.
"""

import asyncio
import time

BUSY_TABLES = 50
"""With fewer than these moving in a second, no move waits."""
ROUND_SECONDS = 0.02


class Rounds:
    def __init__(self) -> None:
        self._moving: set[str] = set()
        self._counted_until = 0.0
        self._busy_until = 0.0
        self._waiting: list[asyncio.Future[None]] = []

    async def join(self, table_id: str) -> None:
        now = time.monotonic()
        if now > self._counted_until:
            self._moving, self._counted_until = set(), now + 1
        if len(self._moving) < BUSY_TABLES:
            self._moving.add(table_id)
        else:
            self._busy_until = self._counted_until + 1
        if now < self._busy_until:
            loop = asyncio.get_running_loop()
            if not self._waiting:
                loop.call_later(ROUND_SECONDS, self._let_in)
            self._waiting.append(turn := loop.create_future())
            await turn

    def _let_in(self) -> None:
        waiting, self._waiting = self._waiting, []
        for turn in waiting:
            if not turn.done():
                turn.set_result(None)
