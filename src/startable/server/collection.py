"""When Python collects cycles. Every table stands still meanwhile, so collections are either small or rare.

Python's own trigger counts objects made less objects freed. A move frees as many as it makes, so that trigger waits
until every table's position is new, and then goes through them all at once.
"""

import gc
import sys
import time

YOUNG_SECONDS = 0.25
_WEIGHING_SECONDS = 10.0
_GROWTH = 1.5
_WHOLE_SECONDS = 1800.0
"""For the few cycles that hold something large, which a count of blocks does not show."""
_NEVER = 2**31 - 1


class Collector:
    """Make it once the program is loaded, and call `tend` often."""

    def __init__(self) -> None:
        gc.freeze()
        gc.set_threshold(20_000, 20, _NEVER)
        self._young_at = self._weighed_at = self._whole_at = time.monotonic()
        self._fewest_blocks = sys.getallocatedblocks()

    def tend(self, now: float) -> None:
        if now - self._young_at < YOUNG_SECONDS:
            return
        self._young_at = now
        if self._whole_is_due(now):
            gc.collect()
            self._whole_at, self._fewest_blocks = now, sys.getallocatedblocks()
        else:
            gc.collect(1)

    def _whole_is_due(self, now: float) -> bool:
        if now - self._weighed_at < _WEIGHING_SECONDS:
            return False
        self._weighed_at, blocks = now, sys.getallocatedblocks()
        self._fewest_blocks = min(self._fewest_blocks, blocks)
        return blocks > self._fewest_blocks * _GROWTH or now - self._whole_at > _WHOLE_SECONDS
