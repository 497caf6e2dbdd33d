"""Takes over the seats and best results that the first release kept in a browser's storage."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Annotated, Any

import msgspec
from msgspec.structs import replace

from startable.engine.errors import BadInput, StartableError
from startable.engine.records import Line
from startable.server.ids import TABLE_ID, hash_token
from startable.server.services import Services
from startable.server.tables import seating
from startable.server.tables.names import one_line
from startable.server.tables.position import Change, Position
from startable.store import best_results, players
from startable.store.best_results import Best
from startable.store.players import Device

MAX_AT_ONCE = 20
_MAX_REMATCHES = 20
_LONGEST_TEXT = 1000


class Stored(msgspec.Struct, forbid_unknown_fields=True):
    tables: Annotated[dict[str, list[str | None]], msgspec.Meta(max_length=MAX_AT_ONCE)] = {}
    """The browser's tokens for each."""
    bests: Annotated[dict[str, Any], msgspec.Meta(max_length=MAX_AT_ONCE)] = {}


class _StoredBest(msgspec.Struct):
    game: str
    terms: str
    rank: Annotated[tuple[float, ...], msgspec.Meta(max_length=20)]
    words: str
    table: str
    when: float
    """In milliseconds."""
    beaten: str | None = None


async def take_over(services: Services, device: Device, stored: Stored) -> list[str]:
    """Returns the tables whose tokens the browser should keep, since they may be another database's."""
    if bests := list(_sound_bests(stored.bests, services.clock.wall_time())):
        await services.store.write(partial(best_results.offer, player_id=device.player, results=bests))
    kept = []
    for table_id, tokens in stored.tables.items():
        hashes = [hash_token(token) for token in tokens if token]
        try:
            rematch = await _bind(services, table_id, hashes, device)
        except StartableError:
            kept.append(table_id)
            continue
        with suppress(StartableError):  # the same tokens work at its rematches, which the browser may not have joined
            for _ in range(_MAX_REMATCHES):
                rematch = rematch and await _bind(services, rematch, hashes, device)
    return kept


def _sound_bests(stored: dict[str, Any], now: float) -> Iterator[Best]:
    """Skips what is damaged, as the release's pages did."""
    for key, value in stored.items():
        with suppress(msgspec.ValidationError, BadInput):
            best = msgspec.convert(value, _StoredBest)
            texts = best.game, best.terms, best.words, best.beaten or ""
            game, terms, words, beaten = (one_line("A result", text, _LONGEST_TEXT) for text in texts)
            if TABLE_ID.fullmatch(best.table):
                when = min(max(0.0, best.when / 1000), now)
                yield Best(best_results.id_of(key), game, terms, best.rank, words, best.table, when, beaten or None)


async def _bind(services: Services, table_id: str, token_hashes: Sequence[str], device: Device) -> str | None:
    """Binds those tokens' seats to the device's player, and returns the table's rematch if there are any.

    The tokens go on working for as long as the device is signed in. One that is bound already moves its seat all the
    same: two tabs that the upgrade reloads together each make a player, and the browser keeps only the later.
    """
    table = await services.tables.open(table_id)

    async def change(position: Position) -> Change | None:
        meta, lines = position.meta, []
        for number, seat in enumerate(position.meta.seats):
            if seat.token_hash not in token_hashes or seat.player == device.player:
                continue
            if seat.device and not await services.store.read(players.signed_in, [seat.device]):
                continue
            bound = seating.moved(position, seat) if seat.player else seat
            meta = meta.seating(number, replace(bound, player=device.player, device=device.id))
            lines += [Line([number, " moves to another device."])] if seat.player else []
        return None if meta is position.meta else Change("command", None, "bind", position.state, meta, lines)

    meta = (await table.change(change)).meta
    return meta.rematch if meta.seats_of(device.player) else None
