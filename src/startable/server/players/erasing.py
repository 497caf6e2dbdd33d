"""Takes a player's names and chat out of every step of a table. The moves stay, since they are the others' game too."""

from collections.abc import AsyncIterator, Mapping
from functools import partial

import msgspec
from msgspec.structs import replace

from startable.server.tables.meta import Seat, TableMeta
from startable.server.tables.names import person_name
from startable.store import erasure
from startable.store.erasure import StepWords
from startable.store.store import Store

_STEPS_AT_A_TIME = 50
"""Everyone's moves wait behind each write."""

Holdings = Mapping[tuple[int, str], int]
"""By a seat and the name that it had, the last step at which the player held it.

A seat keeps its name when it moves to another player, so the name is erased wherever that seat has it.
"""

_meta_of = msgspec.json.Decoder(TableMeta).decode


async def holdings_of(store: Store, table_id: str, player: str) -> Holdings:
    found: dict[tuple[int, str], int] = {}
    async for some in _steps(store, table_id):
        for each in some:
            meta = _meta_of(each.ledger)
            for number in meta.seats_of(player):
                found.setdefault((number, meta.seats[number].name), each.step)
    return found


def without_names(meta: TableMeta, held: Holdings) -> TableMeta:
    plain = {name: person_name(None, number) for number, name in held}

    def renamed(number: int, name: str) -> str:
        return person_name(None, number) if (number, name) in held else name

    def cleared(number: int, seat: Seat) -> Seat:
        request = seat.request
        if request and request.vouched_by in plain:
            request = replace(request, vouched_by=plain[request.vouched_by])
        let_in_by = tuple(plain.get(name, name) for name in seat.let_in_by)
        return replace(seat, name=renamed(number, seat.name), request=request, let_in_by=let_in_by)

    former = tuple(replace(holder, name=renamed(holder.seat, holder.name)) for holder in meta.former_holders)
    return replace(meta, seats=tuple(cleared(*each) for each in enumerate(meta.seats)), former_holders=former)


async def erase(store: Store, table_id: str, held: Holdings) -> None:
    """It works backwards, so that after a failure the steps in which the player held a seat still tell its name."""
    async for some in _steps(store, table_id):
        if changed := [new for old in some if (new := _erased(old, held))]:
            await store.write(partial(erasure.rewrite, table_id=table_id, changed=changed), erasure.ERASURES)


def _erased(words: StepWords, held: Holdings) -> StepWords | None:
    """None if the step has nothing to erase."""
    meta, lines = _meta_of(words.ledger), words.lines
    if words.seat is not None and words.step <= held.get((words.seat, meta.seats[words.seat].name), -1):
        lines = [line for line in lines if not line.said]
    if (cleared := without_names(meta, held)) == meta and lines == words.lines:
        return None
    return words._replace(ledger=msgspec.json.encode(cleared), lines=lines)


async def _steps(store: Store, table_id: str) -> AsyncIterator[list[StepWords]]:
    before = None
    while some := await store.read(erasure.words_before, table_id, before, _STEPS_AT_A_TIME):
        yield some
        before = some[-1].step
