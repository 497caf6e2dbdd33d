"""Notices that the server was not running for a while, as when its computer slept or its process was stopped."""

import asyncio

from startable.server.clock import Clock

_CHECK_SECONDS = 1.0


class SuspensionDetector:
    """Counts gaps in wall time. The monotonic clock would miss a sleep on Linux and macOS."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._checked = clock.wall_time()
        self._suspensions = 0

    def suspensions(self) -> int:
        """Returns how many there have been. It checks first, so whichever task wakes first learns of a new one."""
        before, self._checked = self._checked, self._clock.wall_time()
        if self._checked - before > self._clock.longest_silence:
            self._suspensions += 1
        return self._suspensions

    async def next_suspension(self, seen: int) -> int:
        """Waits until there have been more than `seen`. Someone must always be waiting here."""
        while self.suspensions() == seen:
            await asyncio.sleep(_CHECK_SECONDS)
        return self._suspensions
