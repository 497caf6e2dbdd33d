"""A finished table's record, read and sent a few steps at a time."""

from collections.abc import AsyncIterator

import msgspec

from startable.engine import records
from startable.server.tables.disclosures import disclosures
from startable.server.tables.table import LiveTable
from startable.store import queries

_STEPS_AT_A_TIME = 25
"""Each download holds this many in memory, and moves wait behind its read."""


async def pieces(table: LiveTable) -> AsyncIterator[bytes]:
    """The first steps are read before anything is sent, so that a lost database is a refusal."""
    row, position = table.row, table.position

    async def steps_from(first: int) -> bytes:
        last = min(first + _STEPS_AT_A_TIME - 1, position.step)
        steps = [
            records.RecordedStep(s.kind, s.seat, s.text, s.seconds, s.chance, s.lines, msgspec.Raw(s.state))
            for s in await table.store.read(queries.steps_between, row.id, first, last)
        ]
        return msgspec.json.encode(steps)[1:-1]

    empty = records.Record(
        format=records.FORMAT,
        game=row.game,
        options=table.game.options,
        content=msgspec.json.decode(row.content),
        seed=str(row.seed),
        names=position.meta.labels,
        result=position.result,
        steps=[],
        note=" ".join(disclosures(position.meta)),
        former_holders=position.meta.former_holders,
    )
    head, middle, tail = msgspec.json.encode(empty).rpartition(b'"steps":[')
    opening = head + middle + await steps_from(0)

    async def all_of_it() -> AsyncIterator[bytes]:
        yield opening
        for first in range(_STEPS_AT_A_TIME, position.step + 1, _STEPS_AT_A_TIME):
            yield b"," + await steps_from(first)
        yield tail

    return all_of_it()
