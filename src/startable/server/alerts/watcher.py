"""Follows the tables of players who have a channel, and queues their alerts.

A step only leaves a note in memory. The alerts are worked out later from the stored steps, so a note that a crash
loses delays them and no more.
"""

import asyncio
import logging
from collections import defaultdict
from functools import partial

import msgspec

from startable.server.alerts import schedule, turns
from startable.server.alerts.messages import MINUTE
from startable.server.alerts.schedule import Activity, Stage
from startable.server.alerts.turns import Turn
from startable.server.clock import Clock
from startable.server.errors import Refusal
from startable.server.logs import log_fields
from startable.server.tables.meta import TableMeta
from startable.server.tables.position import Position
from startable.server.tables.registry import TableRegistry
from startable.store import alerts as stored
from startable.store.alerts import Watch
from startable.store.rows import StepRow, StepTaken, StoreError
from startable.store.store import Store

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 5 * MINUTE
"""How often a server looks for steps whose notes another server has lost. It also looks when it starts."""
_RETRY_SECONDS = 10 * MINUTE
_LONGEST_TURN = 300
"""Steps. After more than these since an alert, the turn is taken for a new one without reading them."""
_TABLES_PER_READ = 500
_TABLES_AT_ONCE = 8

Note = dict[str, Activity]
"""By player, what they have done at a table since it was last looked at."""


class Watcher:
    def __init__(self, store: Store, tables: TableRegistry, clock: Clock) -> None:
        self._store = store
        self._tables = tables
        self._clock = clock
        self._notes: dict[str, Note] = {}
        self._swept_at: float | None = None
        self._looking = asyncio.Semaphore(_TABLES_AT_ONCE)

    def note_step(self, table_id: str, position: Position, row: StepRow | None) -> None:
        """Notes a step that this server has stored, or with no row a new table. This is all that a move pays."""
        meta = position.meta
        if any(seat.player for seat in meta.seats):
            self._notes.setdefault(table_id, {})
            if row and row.seat is not None and (row.kind == "command" or meta.last_moves.get(row.seat) == row.step):
                self.note_presence(table_id, position, meta.seats[row.seat].player)

    def note_presence(self, table_id: str, position: Position, player: str | None, here: bool = True) -> None:
        """Notes that the player is at the table and has seen this position, or has just left it."""
        if player is not None:
            seen = Activity(self._clock.wall_time(), position.step, schedule.stage_of(position))
            _add(self._notes.setdefault(table_id, {}), {player: seen if here else schedule.LEFT})

    async def sweep(self, player: str | None = None) -> None:
        for table_id in await self._store.read(stored.tables_left_behind, player):
            self._notes.setdefault(table_id, {})

    async def run_due(self) -> None:
        """Looks at each table that has a note, or an alert due."""
        now = self._clock.wall_time()
        if self._swept_at is None or abs(now - self._swept_at) >= SWEEP_SECONDS:
            await self.sweep()
            self._swept_at = now
        due = await self._store.read(stored.due_watches, now, _TABLES_PER_READ)
        notes: dict[str, Note] = {watch.table_id: {} for watch in due} | self._notes
        self._notes = {}
        try:
            wanted = await self._watches_at(list(notes))
        except StoreError:
            for table_id, note in notes.items():
                self._put_back(table_id, note)
            raise
        await asyncio.gather(*(self._look(table_id, wanted[table_id], notes[table_id]) for table_id in wanted))
        for watch in due:
            if all(each.player_id != watch.player_id for each in wanted[watch.table_id]):  # no seat, or no channel
                await self._store.write(partial(stored.save_watch, watch=watch, keep=False, alert=None, now=now))

    async def _watches_at(self, table_ids: list[str]) -> defaultdict[str, list[Watch]]:
        found = defaultdict(list)
        for start in range(0, len(table_ids), _TABLES_PER_READ):
            for watch in await self._store.read(stored.watches_at, table_ids[start : start + _TABLES_PER_READ]):
                found[watch.table_id].append(watch)
        return found

    def _put_back(self, table_id: str, note: Note) -> None:
        _add(note, self._notes.get(table_id, {}))
        self._notes[table_id] = note

    async def _look(self, table_id: str, watches: list[Watch], note: Note) -> None:
        """The watches were read before the table is, so they are never ahead of it."""
        try:
            async with self._looking:
                position = (await self._tables.open(table_id)).position
                done = all([await self._review(watch, position, note.get(watch.player_id)) for watch in watches])
        except (Refusal, StepTaken):  # the table or a player has just gone, or another server was first
            done = False
        except Exception as error:
            unexpected = not isinstance(error, StoreError)
            logger.error("A table's alerts have to wait: %s", error, exc_info=unexpected, extra=log_fields(table_id))
            until = self._clock.wall_time() + _RETRY_SECONDS
            await self._store.write(partial(stored.postpone, table_id=table_id, until=until))
            return
        if not done:
            self._put_back(table_id, note)

    async def _review(self, before: Watch, position: Position, activity: Activity | None) -> bool:
        """Brings one watch up to date. Returns False if another server has changed it meanwhile."""
        if position.state.over and not before.version:
            return True
        now = self._clock.wall_time()
        watch = schedule.caught_up(before, position, activity, now - (self._clock.now() - position.at), now)
        turn = await self._turn(watch, position)
        if turn is not Turn.SAME:
            watch = watch._replace(told_step=None)
        watch, message, asks = schedule.plan(watch, position, now)
        if turn is Turn.BACK_UNSEEN and message is None:  # the player may yet see it
            watch = watch._replace(told_step=before.told_step)
        if watch == before:
            return True
        alert = None if message is None else message.stored(asked_at=position.step if asks else None)
        keep = watch.stage != Stage.OVER
        return await self._store.write(partial(stored.save_watch, watch=watch, keep=keep, alert=alert, now=now))

    async def _turn(self, watch: Watch, position: Position) -> Turn:
        told = watch.told_step
        if told is None or told == position.step or not schedule.asked_seats(position, watch.player_id):
            return Turn.SAME
        if position.step - told > _LONGEST_TURN:
            return Turn.NEW
        history = [
            turns.PastStep(step, kind, seat, text, msgspec.json.decode(ledger, type=TableMeta))
            for step, kind, seat, text, ledger in await self._store.read(
                stored.history, watch.table_id, told, position.step
            )
        ]
        return turns.turn_after(history, set(position.meta.seats_of(watch.player_id)), watch.seen_step)


def _add(note: Note, later: Note) -> None:
    for player, activity in later.items():
        note[player] = note[player].followed_by(activity) if player in note else activity
