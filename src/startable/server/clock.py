"""The server's clocks, in one place so that tests can replace it."""

import asyncio
import time

AWAY_SECONDS = 5.0
"""A running clock that no server could store for this long is paused, so that the players lose none of that time."""


class Clock:
    longest_silence = AWAY_SECONDS
    """A test's clock may leap further without meaning that the server was away."""

    def now(self) -> float:
        return time.monotonic()

    def wall_time(self) -> float:
        """The time of day, which outlives a restart."""
        return time.time()

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
