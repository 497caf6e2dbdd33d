"""Finds tables that no longer go on."""

import asyncio
from collections.abc import Iterable
from time import monotonic

import sqlalchemy as sa

from . import api, stored
from .api import Table
from .processes import Server
from .regulars import PATIENCE, Regulars


async def left_alone(engine: sa.Engine) -> tuple[int, list[str]]:
    """How many tables have a bot due or a clock running, and those that store nothing more with nobody asking."""
    with engine.connect() as connection:
        positions = {table_id: stored.position(connection, table_id) for table_id in stored.table_ids(connection)}
    waiting = {table_id: position.step for table_id, position in positions.items() if position.restless}
    count, give_up = len(waiting), monotonic() + PATIENCE
    while waiting and monotonic() < give_up:
        await asyncio.sleep(0.25)
        with engine.connect() as connection:
            waiting = {each: step for each, step in waiting.items() if stored.last_step(connection, each) == step}
    return count, list(waiting)


async def when_asked(server: Server, regulars: Regulars, tables: Iterable[Table]) -> list[str]:
    """The unfinished tables at which neither a person nor a bot gets a move made."""

    async def moves(table: Table) -> bool:
        give_up = monotonic() + PATIENCE
        first_view = None
        while monotonic() < give_up:
            for seat in table.tokens or [None]:
                with server.client(None if seat is None else table.tokens[seat]) as client:
                    seen = await api.look(client, table)
                if seen.over:
                    return True
                if seat is None:  # with no person to pause or to read a card, each step is a bot's move
                    if first_view is not None and seen.step > first_view:
                        return True
                    first_view = seen.step
                elif (seen.paused or seen.prompt) and await regulars.answer(table, seat, seen) and not seen.paused:
                    return True
            await asyncio.sleep(0.25)
        return False

    results = {table.id: asyncio.create_task(moves(table)) for table in tables}
    return [table_id for table_id, moved in results.items() if not await moved]
