"""What becomes of a player's seats when the player is joined to another, or forgotten."""

import dataclasses
import zlib
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from functools import partial
from http import HTTPStatus

import msgspec
from msgspec.structs import replace

from startable.engine.errors import BadInput
from startable.engine.records import Line
from startable.server.errors import Refusal, conflict
from startable.server.ids import new_token
from startable.server.players import bests, erasing
from startable.server.services import Services
from startable.server.tables import seating
from startable.server.tables.commands import Command, logged_change
from startable.server.tables.meta import Seat
from startable.server.tables.names import person_name
from startable.server.tables.position import Change, Position
from startable.server.tables.table import LiveTable
from startable.store import best_results, drafts, erasure, ratings, seatings
from startable.store.players import Device
from startable.store.rows import StoreError


async def check_may_bring_along(services: Services, player: str) -> None:
    """Otherwise a game that is being lost could be handed to a player made for the purpose."""
    async for table in _tables_of(services, player, only_in_play=True):
        if table.position.meta.rated:
            raise conflict("This browser's player has a rated game to finish, which cannot move to another player.")


async def bring_along(services: Services, old: Device, heir: Device) -> None:
    """Gives all that belongs to a browser's player to the one that it has become."""
    player = old.player

    async def change(position: Position) -> Change | None:
        meta, numbers = position.meta, position.meta.seats_of(player)
        for number in numbers:
            meta = meta.seating(number, seating.moved(position, meta.seats[number]).given_to(new_token(), heir))
        lines = [Line([number, " moves to another device."]) for number in numbers]
        return Change("command", numbers[0], "move", position.state, meta, lines) if numbers else None

    results = await bests.of_player(services.store, player)
    await services.store.write(partial(best_results.offer, player_id=heir.player, results=results))
    for pass_on in (ratings.pass_on, drafts.pass_on):
        await services.store.write(partial(pass_on, player_id=player, heir_id=heir.player))
    async for table in _tables_of(services, player):
        await table.change(change)
    await services.alerts.channels.pass_on(old, heir)


async def forget(services: Services, sender: Device) -> None:
    """Deletes the player last, so that a request which fails halfway can be repeated."""

    async def change(position: Position) -> Change | None:
        numbers = position.meta.seats_of(sender.player)
        return _leave(position, numbers[0]) if numbers else None

    async for table in _tables_of(services, sender.player):
        people = (seat for seat in table.position.meta.seats if seat.has_person)
        if all(seat.player == sender.player for seat in people):
            await table.delete()
        while table.gone is None and table.position.meta.seats_of(sender.player):
            await table.change(change)
    for table_id in await services.store.read(erasure.tables_of, sender.player):
        with _unless_gone_or_damaged():
            await _erase(services, table_id, sender.player)
    await services.players.delete(sender)


async def _erase(services: Services, table_id: str, player: str) -> None:
    """Begins with the table's present position, from which each later step takes its names."""
    held = await erasing.holdings_of(services.store, table_id, player)

    async def change(position: Position) -> Change | None:
        meta = erasing.without_names(position.meta, held)
        return None if meta == position.meta else Change("command", None, "erase", position.state, meta, [])

    with _unless_gone_or_damaged():
        await (await services.tables.open(table_id)).change(change)
    await erasing.erase(services.store, table_id, held)


async def _tables_of(services: Services, player: str, only_in_play: bool = False) -> AsyncIterator[LiveTable]:
    for table_id in await services.store.read(seatings.table_ids, player, only_in_play):
        table = None
        with _unless_gone_or_damaged():
            table = await services.tables.open(table_id)
        if table and table.position.meta.seats_of(player):
            yield table


@contextmanager
def _unless_gone_or_damaged() -> Iterator[None]:
    """Passes over a table that has just been deleted, or that can never be read."""
    try:
        yield
    except Refusal as refusal:
        if refusal.status != HTTPStatus.NOT_FOUND:
            raise
    except (StoreError, msgspec.DecodeError) as error:
        if not isinstance(error.__cause__ or error, BadInput | msgspec.DecodeError | zlib.error):
            raise


def _leave(position: Position, number: int) -> Change:
    """Frees the seat before a game, and resigns it during one. It loses its name, and nobody has its new token."""
    meta, nameless = position.meta, person_name(None, number)
    change = logged_change(position, number, "leave", meta, [number, " has left for good."])
    if meta.started and not position.state.over and not meta.seats[number].resigned:
        change = seating.resign(position, number, Command("resign"))
    left = change.meta.seats[number].given_to(new_token(), None)
    left = replace(left, name=nameless, host=False, absent_since=None, forgotten=True)
    return dataclasses.replace(
        change, meta=seating.with_a_host(change.meta.seating(number, left if meta.started else Seat(nameless)))
    )
