"""The server's clocks, in one place so that tests can replace it."""

import asyncio
import time

AWAY_SECONDS = 5.0
"""A running clock that no server could store for this long is paused, so that the players lose none of that time."""


class Clock:
    longest_silence = AWAY_SECONDS
    """The longest gap that is not taken for an outage. Tests raise it, since their clocks leap."""

    def now(self) -> float:
        return time.monotonic()

    def wall_time(self) -> float:
        """The time of day, which outlives a restart."""
        return time.time()

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
