"""Challenging a friend to the deal of a finished game.

A challenge's id is the start of its table's, and then a hash of the whole id, the seed and the seat. So nothing more
is stored, and the link gives away neither the seed nor the table, with its seats and its replay.
"""

import hashlib
import re
from dataclasses import dataclass, replace
from http import HTTPStatus

from startable.engine.records import Line
from startable.server.bots import USUAL_BOT
from startable.server.errors import Refusal, conflict
from startable.server.ids import new_table_id, same_secret
from startable.server.replays.branching import Beginning
from startable.server.replays.results import feat_of
from startable.server.services import Services
from startable.server.tables.meta import Rival
from startable.server.tables.names import person_name
from startable.server.tables.table import LiveTable, no_such_table
from startable.store import queries
from startable.store.players import Device

_SHOWN_LETTERS = 4
_ID = re.compile(rf"[a-z0-9]{{{_SHOWN_LETTERS}}}[0-9a-f]{{20}}")


@dataclass(frozen=True)
class Challenge:
    table: LiveTable
    rival: Rival
    kinds: list[str]
    """Who sits where. A bot takes the place of each other person."""

    @property
    def id(self) -> str:
        return id_of(self.table.row.id, self.table.row.seed, self.rival.seat)

    @property
    def bots(self) -> list[str]:
        return sorted(kind for kind in self.kinds if kind != "human")


def issue(services: Services, table: LiveTable, seat: int) -> Challenge:
    meta = table.position.meta
    if (feat := feat_of(table.position, seat)) is None:
        raise conflict("A challenge needs a game that you have played to its end.")
    kinds = [services.bots.playing_as(s.bot) if s.bot and not s.token_hash else USUAL_BOT for s in meta.seats]
    kinds[seat] = "human"
    name = meta.seats[seat].name
    name = "A friend" if name == person_name(None, seat) else name
    return Challenge(table, Rival(name, seat, feat.rank, feat.words, meta.recast), kinds)


async def find(services: Services, challenge_id: str) -> Challenge:
    challenge_id = challenge_id.lower()
    if _ID.fullmatch(challenge_id):
        for table_id, seed, players in await services.store.read(
            queries.tables_starting_with, challenge_id[:_SHOWN_LETTERS]
        ):
            for seat in range(players):
                if same_secret(challenge_id, id_of(table_id, seed, seat)):
                    table = await services.tables.open(table_id)
                    if feat_of(table.position, seat) is not None:
                        return issue(services, table, seat)
    raise Refusal(HTTPStatus.NOT_FOUND, "There is no such challenge. The link is wrong, or its game has been deleted.")


async def accept(
    services: Services, challenge: Challenge, name: str | None, device: Device | None
) -> tuple[LiveTable, list[str | None]]:
    """It begins from the stored deal, so it is the same even if the rules now deal another way."""
    table = challenge.table
    seats, tokens = services.creator.seats(challenge.kinds, [name] * len(challenge.kinds), device)
    if not (rows := await services.store.read(queries.steps_between, table.row.id, 0, 0)):
        raise no_such_table()
    meta, rival = table.position.meta, challenge.rival
    # If that table was a challenge too, its own line comes last.
    dealt = rows[0].lines[:-1] if meta.rival else rows[0].lines
    lines = [*dealt, Line([f"{rival.name}'s result to beat: {rival.words}."])]
    beginning = Beginning(rows[0].state, lines, rows[0].chance, meta.played_on, rival)
    row = replace(table.row, id=new_table_id(), seed_chosen=True)
    return await services.creator.add(row, seats, meta.pace, begin=beginning.begin), tokens


def id_of(table_id: str, seed: int, seat: int) -> str:
    return table_id[:_SHOWN_LETTERS] + hashlib.sha256(f"{table_id}/{seed:x}/{seat}".encode()).hexdigest()[:20]
