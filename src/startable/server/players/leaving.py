"""What becomes of a player's seats when the player is joined to another, or forgotten."""

import dataclasses
from collections.abc import AsyncIterator
from functools import partial
from http import HTTPStatus

import msgspec
from msgspec.structs import replace

from startable.engine.errors import BadInput
from startable.engine.records import Line
from startable.server.errors import Refusal, conflict
from startable.server.ids import new_token
from startable.server.players import bests
from startable.server.services import Services
from startable.server.tables import seating
from startable.server.tables.commands import Command, logged_change
from startable.server.tables.meta import Seat
from startable.server.tables.names import person_name
from startable.server.tables.position import Change, Position
from startable.server.tables.table import LiveTable
from startable.store import best_results, ratings, seatings
from startable.store.players import Device
from startable.store.rows import StoreError


async def check_may_bring_along(services: Services, player: str) -> None:
    """Otherwise a game that is being lost could be handed to a player made for the purpose."""
    async for table in _tables_of(services, player, only_in_play=True):
        if table.position.meta.rated:
            raise conflict("This browser's player has a rated game to finish, which cannot move to another player.")


async def bring_along(services: Services, player: str, heir: Device) -> None:
    """Gives all of a player's seats, ratings and best results to another player."""

    async def change(position: Position) -> Change | None:
        meta, numbers = position.meta, position.meta.seats_of(player)
        for number in numbers:
            meta = meta.seating(number, seating.moved(position, meta.seats[number]).given_to(new_token(), heir))
        lines = [Line([number, " moves to another device."]) for number in numbers]
        return Change("command", numbers[0], "move", position.state, meta, lines) if numbers else None

    results = await bests.of_player(services.store, player)
    await services.store.write(partial(best_results.offer, player_id=heir.player, results=results))
    await services.store.write(partial(ratings.pass_on, player_id=player, heir_id=heir.player))
    async for table in _tables_of(services, player):
        await table.change(change)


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
    await services.players.delete(sender)


async def _tables_of(services: Services, player: str, only_in_play: bool = False) -> AsyncIterator[LiveTable]:
    """Leaves out those that have just been deleted, and those that can never be opened."""
    for table_id in await services.store.read(seatings.table_ids, player, only_in_play):
        try:
            table = await services.tables.open(table_id)
        except Refusal as refusal:
            if refusal.status != HTTPStatus.NOT_FOUND:
                raise
        except StoreError as error:
            if not isinstance(error.__cause__, BadInput | msgspec.DecodeError):
                raise
        else:
            if table.position.meta.seats_of(player):
                yield table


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
