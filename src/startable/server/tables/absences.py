"""Keeps tables going when someone is missing: takes requests for seats, and lends an absent host's role.

It looks only at tables in memory, since a role can go only to a guest who is there. A move never passes through here.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from startable.engine import internal
from startable.engine.errors import StartableError
from startable.server.alerts.messages import Message
from startable.server.logs import log_fields
from startable.server.tables import hosting, seat_requests, tempo, timers
from startable.server.tables.meta import TableMeta
from startable.server.tables.position import Change, Position
from startable.server.tables.registry import TableRegistry
from startable.server.tables.table import LiveTable
from startable.store import step_times
from startable.store.players import Device
from startable.store.rows import StoreError

logger = logging.getLogger(__name__)

POLL_SECONDS = 5.0
QUICK_PATIENCE = 15 * 60
"""How long a quick table waits for a host who has no page of it open."""
SLOW_PATIENCE = 3 * 86_400
"""How long any table waits for its host, or for one move's time if that is longer."""
_STILL_SECONDS = 30.0
"""A table that has changed more recently is not looked up in the database."""
_STARTS_A_WAIT = ("pause", "resume", "sit", "move", "free-seat", hosting.COMMAND)

Notify = Callable[[Collection[str], Message], Awaitable[None]]


@dataclass
class _Watch:
    host_seen_at: float | None = None
    """When the host last had a connection to this server."""
    look_again_at: float = float("-inf")


class Absences:
    def __init__(self, tables: TableRegistry, notify: Notify) -> None:
        self._tables = tables
        self._notify = notify
        self._watches = WeakKeyDictionary[LiveTable, _Watch]()

    async def ask_for_seat(self, table: LiveTable, seat: int, device: Device) -> None:
        """Stores the request, and alerts everyone at the table."""
        seen = table.position
        if not await tempo.is_quick(table, seen):
            wait = max(seat_requests.SLOW_WAIT, seen.meta.timer or 0)
        elif any(seat in seen.meta.seats_held_with(each) for each in table.subscribers.seats if each is not None):
            wait = seat_requests.WAIT_WITH_A_PAGE_OPEN
        else:
            wait = seat_requests.QUICK_WAIT

        def ask(position: Position) -> Change | None:
            return seat_requests.ask(position, seat, device, table.clock.wall_time(), wait)

        if position := await _change(table, ask):
            name = position.meta.seats[seat].name
            body = f"Someone asks for {name}'s seat. Open the table to let them in or refuse."
            await self._alert(table, position.meta.players, "A seat is asked for", body)

    async def poll(self) -> None:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            await self.run_due()

    async def run_due(self) -> None:
        """One table's trouble does not hold up the others, and the next round tries it again."""
        for table in self._tables.in_memory():
            try:
                await self._tend(table)
            except StartableError:
                continue
            except Exception:
                logger.exception("A table's absences could not be checked.", extra=log_fields(table.row.id))

    async def _tend(self, table: LiveTable) -> None:
        def outdated(position: Position) -> Change | None:
            return hosting.give_back(position) or seat_requests.lapse(position, table.clock.wall_time())

        if not table.position.state.over and outdated(table.position):
            await _change(table, outdated)
        if table.subscribers:
            watch, now = self._watch(table), table.clock.now()
            if now >= watch.look_again_at and now - table.position.at >= _STILL_SECONDS:
                await self.review_host(table, (seat for seat in table.subscribers.seats if seat is not None))

    def _watch(self, table: LiveTable) -> _Watch:
        watch, seats = self._watches.setdefault(table, _Watch()), table.position.meta.seats
        if any(seat is not None and seats[seat].host for seat in table.subscribers.seats):
            watch.host_seen_at = table.clock.now()
        return watch

    async def review_host(self, table: LiveTable, present: Iterable[int]) -> None:
        """Lends the role to the first of those seats that has waited long enough for the host."""
        seen, watch, now = table.position, self._watch(table), table.clock.now()
        heir = min((seat for seat in present if _is_held_up(seen, seat)), default=None)
        if heir is None:
            return
        hosts = seen.meta.hosts
        earlier = await table.store.read(step_times.since_activity, table.row.id, seen.step, hosts, _STARTS_A_WAIT)
        waited = earlier + now - seen.at
        left = longest_wait(seen.meta) - waited
        if await tempo.is_quick(table, seen):
            unseen = waited if watch.host_seen_at is None else min(waited, now - watch.host_seen_at)
            left = min(left, QUICK_PATIENCE - unseen)
        watch.look_again_at = now + min(left, QUICK_PATIENCE)

        def lend(position: Position) -> Change | None:
            return hosting.lend(position, heir, waited) if position.step == seen.step else None

        if left <= 0 and await _change(table, lend):
            seats = seen.meta.seats
            body = f"The table has waited {timers.in_words(waited)}, so {seats[heir].name} acts as the host."
            await self._alert(table, seen.meta.players - {seats[heir].player or ""}, "The host is away", body)

    async def _alert(self, table: LiveTable, players: Collection[str], news: str, body: str) -> None:
        """The step is stored and on every page by now, so a failure to queue this must not look like a refusal."""
        with suppress(StoreError):
            await self._notify(players, Message(f"{news} in {internal.title(table.game).name}", body, table.row.id))


def longest_wait(meta: TableMeta) -> int:
    return max(SLOW_PATIENCE, meta.timer or 0)


def _is_held_up(position: Position, guest: int) -> bool:
    """Whether the guest waits for something that only a host can put an end to. A running timer needs none."""
    meta = position.meta
    if position.state.over or not meta.hosted or not hosting.can_take_role(meta.seats[guest]):
        return False
    if meta.paused or not meta.full:
        return True
    own = meta.seats_held_with(guest)
    return not meta.runs_out and any(position.prompt(seat) for seat in position.due if seat not in own)


async def _change(table: LiveTable, make: Callable[[Position], Change | None]) -> Position | None:
    """Returns the next position, or None if `make` saw nothing to change."""
    made: list[Change | None] = []

    async def change(position: Position) -> Change | None:
        made.append(make(position))
        return made[-1]

    position = await table.change(change)
    return position if made[-1] else None
