"""Records when a server could take moves, so that a slow table's timer counts only that time."""

import secrets
from collections.abc import Iterable
from functools import partial

from startable.server.clock import Clock
from startable.store import wake_times
from startable.store.store import Store

SHORTEST_OUTAGE = 300.0
"""A shorter gap, such as a deploy, is not given back."""
_SAVE_SECONDS = 60.0
_LONGEST_GAP = 30.0
"""Between two calls of `Uptime.extend`. After a longer one, the server was asleep or had lost its database."""
_KEPT_SECONDS = 60 * 86_400


class Uptime:
    """The time for which this server has run without a break."""

    began: float
    _ended: float
    _saved: float | None

    def __init__(self, store: Store, clock: Clock) -> None:
        self._store = store
        self._clock = clock
        self._begin(clock.wall_time())

    async def extend(self, save: bool) -> float:
        """Extends it to the present, which it returns. With `save` it is stored, once a minute."""
        now = self._clock.wall_time()
        if now - self._ended > max(_LONGEST_GAP, self._clock.longest_silence):
            self._begin(now)
        if save and (self._saved is None or now - self._saved >= _SAVE_SECONDS):
            saving = partial(wake_times.save_uptime, uptime_id=self._id, began=self.began, ended=now)
            await self._store.write(partial(saving, oldest=now - _KEPT_SECONDS))
            self._saved = now
        self._ended = now
        return now

    def _begin(self, now: float) -> None:
        self._id = secrets.token_hex(8)
        self.began = self._ended = now
        self._saved = None


def downtime(uptimes: Iterable[tuple[float, float]], start: float, end: float) -> float:
    """The seconds between two times of day that were in outages. The uptimes of several servers may overlap."""
    lost, reached = 0.0, start
    for began, ended in [*sorted(uptimes), (end, end)]:
        if (gap := min(began, end) - reached) >= SHORTEST_OUTAGE:
            lost += gap
        reached = max(reached, ended)
    return lost
