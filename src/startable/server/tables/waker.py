"""Runs the timers of slow tables, which do not stay in memory.

Such a table has a stored wake time, which is never later than any of its timers ends. A move only puts those ends
off, so it need not touch the wake time. A table that is woken too early is just given a new one.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial

from startable.server.clock import Clock
from startable.server.errors import Refusal
from startable.server.logs import log_fields
from startable.server.tables import missed_turns, timers
from startable.server.tables.milestones import Milestone
from startable.server.tables.position import Change, Position
from startable.server.tables.table import LiveTable
from startable.server.tables.uptime import SHORTEST_OUTAGE, Uptime, downtime
from startable.store import wake_times
from startable.store.rows import Query, StoreError
from startable.store.store import Store
from startable.store.wake_times import WakeTime

logger = logging.getLogger(__name__)

POLL_SECONDS = 5.0
GRACE_SECONDS = SHORTEST_OUTAGE
"""A server lets no timer run out until it has been up this long, since a player may have tried to move meanwhile."""
_RETRY_SECONDS = 600.0
_TABLES_PER_READ = 20

OnMissedTurn = Callable[[str, Position, int], Awaitable[None]]
"""Hears of a table's id, its position with the bot seated, and the seat."""


class Waker:
    def __init__(self, store: Store, clock: Clock, open_table: Callable[[str], Awaitable[LiveTable]]) -> None:
        self._store = store
        self._clock = clock
        self._open = open_table
        self._uptime = Uptime(store, clock)
        self._running = asyncio.Lock()
        self.on_missed_turn: OnMissedTurn | None = None

    def schedule(self, milestone: Milestone) -> Query[None] | None:
        """The hook that stores a wake time with the step which starts, stops or changes a slow timer."""
        before, after = milestone.before, milestone.after
        if not (after.meta.slow or (before and before.meta.slow)):
            return None
        wakes_at = _wake_time(after, self._clock.wall_time())
        return partial(wake_times.put, table_id=milestone.row.id, step=after.step, wakes_at=wakes_at)

    async def poll(self) -> None:
        failing = False
        while True:
            await asyncio.sleep(POLL_SECONDS)
            try:
                await self.run_due()
                failing = False
            except Exception as error:
                if not failing:
                    logger.error("Slow tables have to wait: %s", error, exc_info=not isinstance(error, StoreError))
                failing = True

    async def run_due(self) -> None:
        """Wakes each table whose time has come, one after another."""
        async with self._running:
            while True:
                earliest = await self._store.read(wake_times.earliest, _TABLES_PER_READ)
                now = await self._uptime.extend(save=bool(earliest))
                if not (due := [each for each in earliest if each.wakes_at <= now]):
                    return
                for each in due:
                    if await self._store.write(partial(wake_times.claim, due=each, until=now + _RETRY_SECONDS)):
                        await self._try_to_wake(each, now)

    async def _try_to_wake(self, due: WakeTime, now: float) -> None:
        """One table's trouble must not hold up the others. Its claim runs out, and then it is tried again."""
        try:
            await self._wake(await self._open(due.table_id), due, now)
        except Exception as error:
            unexpected, where = not isinstance(error, Refusal | StoreError), log_fields(due.table_id)
            logger.error("A slow table's timer has to wait: %s", error, exc_info=unexpected, extra=where)

    async def _wake(self, table: LiveTable, due: WakeTime, now: float) -> None:
        if _late_seat(table.position, now) is not None:
            await self._repay_outages(table, due.repaid_until, now)
        grace_ends = self._uptime.began + GRACE_SECONDS
        while now >= grace_ends and (seat := _late_seat(table.position, now)) is not None:
            await self._stand_in(table, seat, now)
        position = table.position
        wakes_at = _wake_time(position, now)
        if wakes_at is not None and wakes_at <= now:
            wakes_at = grace_ends
        await self._store.write(partial(wake_times.move, table_id=due.table_id, step=position.step, wakes_at=wakes_at))

    async def _repay_outages(self, table: LiveTable, repaid_until: float, now: float) -> None:
        async def change(position: Position) -> Change | None:
            timer = position.meta.timer
            if timer is None or _late_seat(position, now) is None:
                return None
            starts = {seat: max(end - timer, repaid_until) for seat, end in position.meta.runs_out.items()}
            uptimes = await self._store.read(wake_times.uptimes_since, min(starts.values()))
            lost = {seat: downtime(uptimes, start, now) for seat, start in starts.items()}
            return missed_turns.repay(position, lost) if any(lost.values()) else None

        await table.change(change)
        await self._store.write(partial(wake_times.note_repaid, table_id=table.row.id, until=now))

    async def _stand_in(self, table: LiveTable, seat: int, now: float) -> None:
        async def change(position: Position) -> Change | None:
            return missed_turns.stand_in(position, seat) if _late_seat(position, now) == seat else None

        position = await table.change(change)
        if self.on_missed_turn and position.meta.seats[seat].bot and not position.meta.rated:
            await self.on_missed_turn(table.row.id, position, seat)


def _late_seat(position: Position, now: float) -> int | None:
    """The seat whose slow timer ran out first, if any has."""
    ends = position.meta.runs_out if position.meta.slow else {}
    return min((seat for seat in ends if ends[seat] <= now), key=ends.__getitem__, default=None)


def _wake_time(position: Position, now: float) -> float | None:
    """The earliest that a timer could end: one that runs, one that an undo brings back, or one that is yet to start."""
    meta = position.meta
    if meta.timer is None or not (meta.slow and meta.started and timers.can_run(meta)) or position.state.over:
        return None
    undoable = (move.runs_out for move in meta.trail if move.runs_out is not None and move.runs_out > now)
    return min([now + meta.timer, *meta.runs_out.values(), *undoable])
