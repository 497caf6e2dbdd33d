"""Schedules a table's bot moves, clock, quick timer and reaction windows, on the one server that runs it."""

import asyncio
import logging
import random
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace

import msgspec

from startable.engine import internal
from startable.engine.chance import derive_seed
from startable.engine.records import Line
from startable.engine.scene import Words
from startable.server.clock import AWAY_SECONDS
from startable.server.errors import RulesFailed
from startable.server.logs import log_fields
from startable.server.tables import commands, reaction_windows, seating
from startable.server.tables.meta import PACE_SECONDS
from startable.server.tables.position import Change, Position
from startable.server.tables.table import LiveTable, setup_of
from startable.store.rows import StoreError

logger = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 2.0
"""A running clock is stored at least this often, which is the most that a crash can give back."""
MAX_BOT_MOVES = 10_000
"""In a row, with no move by a person. The game is then given up."""
RETRY_SECONDS = 1.0
_MAX_OTHER_MOVES = 20


class Scheduler:
    def __init__(self, table: LiveTable, turns: asyncio.Semaphore) -> None:
        """`turns` limits the bot moves that all tables store at once, so that few queue ahead of a person's."""
        self._table = table
        self._turns = turns
        self._bots: asyncio.Task[None] | None = None
        self._waits: list[asyncio.Task[None]] = []
        self._timed = table.position

    def update(self) -> None:
        """Starts and stops what the table's position now calls for."""
        table = self._table
        runs_here = table.runs_here and table.gone is None
        # Cancelling a bot's search kills its worker, so one that a pause or an undo made needless is left to finish.
        lost = table.gone is not None or (table.position.restless and not runs_here)
        if self._bots is not None and (self._bots.done() or lost):
            self._bots.cancel()
            self._bots = None
        if self._timed is not table.position or not runs_here:
            while self._waits:
                self._waits.pop().cancel()  # its moment may have moved
        self._timed = table.position
        if runs_here and self._bots is None and table.position.bots_due:
            self._bots = asyncio.create_task(self._repeat(self._move_a_bot, lambda: bool(table.position.bots_due)))
        if runs_here and not self._waits:
            if table.position.deadline is not None:
                self._wait(self._tick, lambda: table.position.deadline is not None)
            if table.position.meta.quick_timer_runs:
                self._wait(self._time_a_move, lambda: table.position.meta.quick_timer_runs)
            if table.position.meta.windows_close:
                self._wait(self._close_a_window, lambda: bool(table.position.meta.windows_close))

    def _wait(self, work: Callable[[], Awaitable[None]], wanted: Callable[[], bool]) -> None:
        self._waits.append(asyncio.create_task(self._repeat(work, wanted)))

    async def _repeat(self, work: Callable[[], Awaitable[None]], wanted: Callable[[], bool]) -> None:
        failing = False
        while wanted():
            try:
                await work()
                failing = False
            except Exception as error:
                if not failing:
                    unexpected = not isinstance(error, StoreError)
                    where = log_fields(self._table.row.id, step=self._table.position.step)
                    logger.error("A bot or a clock has to wait: %s", error, exc_info=unexpected, extra=where)
                failing = True
                await asyncio.sleep(RETRY_SECONDS)

    async def _tick(self) -> None:
        seen, clock = self._table.position, self._table.clock
        await clock.sleep(seen.at + min(seen.deadline or 0.0, HEARTBEAT_SECONDS) - clock.now())

        async def change(position: Position) -> Change | None:
            quiet = position.step == seen.step and position.unrecorded > 0
            return Change("tick", None, "", position.state, position.meta, []) if quiet else None

        await self._table.change(change)

    async def _time_a_move(self) -> None:
        table, clock = self._table, self._table.clock
        if not table.predates_server:
            await clock.sleep(min(table.position.meta.runs_out.values()) - clock.wall_time())

        async def change(position: Position) -> Change | None:
            late = {seat: clock.wall_time() - moment for seat, moment in position.meta.runs_out.items()}
            if not position.meta.quick_timer_runs:
                return None
            seat = max(late, key=late.__getitem__)
            if table.predates_server or late[seat] > AWAY_SECONDS:
                return commands.rewind_timers(position)
            return seating.time_out(position, seat) if late[seat] >= 0 else None

        await table.change(change)

    async def _close_a_window(self) -> None:
        table, clock = self._table, self._table.clock
        if not table.predates_server:
            await clock.sleep(min(table.position.meta.windows_close.values()) - clock.wall_time())

        async def change(position: Position) -> Change | None:
            due = [seat for seat, moment in position.meta.windows_close.items() if moment <= clock.wall_time()]
            if position.meta.windows_close and table.predates_server:
                return commands.rewind_timers(position)
            return position.close_window(due[0]) if due else None

        async def restart_timers(position: Position) -> Change:
            return commands.rewind_timers(position)

        try:
            await table.change(change)
        except RulesFailed:
            await table.change(restart_timers)

    async def _move_a_bot(self) -> None:
        table, seen = self._table, self._table.position
        seat = seen.bots_due[0]
        hurried = seen.deadline is not None or internal.is_simultaneous(seen.state)
        # People need a moment to take in what the log just told, unless they have moves of their own to make.
        told = bool(table.log) and table.log[-1][0] == seen.step
        watched = not hurried or all(sitter.bot for sitter in seen.meta.seats)
        pause_ends = time.monotonic() + (PACE_SECONDS[seen.meta.pace] if told and watched else 0.0)
        seed = derive_seed(table.row.seed, f"bot/{seat}/{seen.step}")
        # A bot that stands in takes a whole window, since a quick answer would tell of its player's hand.
        window = reaction_windows.window_of(seen.state, seen.meta, seat)
        answers_at = table.clock.now() + (window.seconds if window else 0.0)
        chosen, substitute = await table.bots.move(table.row.id, setup_of(table.row), seen, seat, seed, hurried)
        if window:
            await table.clock.sleep(answers_at - table.clock.now())
        if not hurried:
            await table.subscribers.wait_for_reader(seen.step)
        await asyncio.sleep(max(0.0, pause_ends - time.monotonic()))

        def still_asked(position: Position) -> bool:
            stands = seat in position.bots_due and position.meta.prompts[seat] == seen.meta.prompts[seat]
            return stands and position.meta.wishes == seen.meta.wishes

        async def play(action: str, notice: Words | None) -> bool:
            async def change(position: Position) -> Change | None:
                if position.meta.bot_moves >= MAX_BOT_MOVES and not position.state.over:
                    return commands.give_up(position, f"After {MAX_BOT_MOVES:,} moves by bots alone, they give up.")
                if not still_asked(position) or action not in position.state.legal(seat):
                    return None
                move = position.play(seat, action)
                return _made_by_another(move, seat, notice) if notice else move

            try:
                async with self._turns:
                    await table.change(change)
            except RulesFailed:
                return False
            return True

        async def halt(position: Position) -> Change | None:
            return commands.halt(position, "The rules failed on a bot's every move") if still_asked(position) else None

        if await play(chosen, [seat, f"'s bot gave no move, so {substitute} makes this one."] if substitute else None):
            return
        others = [action for action in seen.state.legal(seat) if action != chosen]
        for action in random.Random(seed).sample(others, min(len(others), _MAX_OTHER_MOVES)):
            if await play(action, ["The rules met an error in a bot's move, so it makes another."]):
                return
        await table.change(halt)


def _made_by_another(move: Change, seat: int, notice: Words) -> Change:
    """The move, with word to everyone that it is not the choice of the seat's own bot."""
    failures = move.meta.bot_failures
    meta = msgspec.structs.replace(move.meta, bot_failures=failures | {seat: failures.get(seat, 0) + 1})
    return replace(move, meta=meta, lines=[Line(notice), *move.lines])
