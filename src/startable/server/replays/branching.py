"""A new table that begins in the middle of a finished game."""

import secrets
from dataclasses import dataclass, field
from typing import Annotated

import msgspec
from msgspec.structs import replace

from startable.engine.errors import BadInput
from startable.engine.game import SEED_BITS, Game
from startable.engine.holders import names_at
from startable.engine.journal import EVERYONE
from startable.engine.records import Line, StepKind
from startable.server.ids import new_table_id
from startable.server.replays.library import Replay
from startable.server.services import Services
from startable.server.tables.meta import Rival, TableMeta
from startable.server.tables.position import Change
from startable.server.tables.table import LiveTable
from startable.store.players import Device
from startable.store.rows import TableRow

_LINES_KEPT = 12


class PlayOnRequest(msgspec.Struct, forbid_unknown_fields=True):
    step: Annotated[int, msgspec.Meta(ge=0)]
    seats: list[str]
    names: list[str | None] = []
    afresh: bool = True
    """Otherwise the hidden cards and the dice to come are those of the replay."""
    password: str | None = None


async def play_on(
    services: Services, replay: Replay, wanted: PlayOnRequest, device: Device | None
) -> tuple[LiveTable, list[str | None]]:
    """The table, and its maker's tokens. One person keeps what their seat knew; several keep what everyone knew."""
    setup = replay.setup
    if wanted.step > replay.last:
        raise BadInput(f"This game's steps are 0 to {replay.last}.")
    if len(wanted.seats) != setup.players:
        raise BadInput(f"This game needs {setup.players} seats, not {len(wanted.seats)}.")
    seats, tokens = services.creator.seats(wanted.seats, wanted.names, device)
    people = [number for number, seat in enumerate(seats) if not seat.bot]
    seed = secrets.randbits(SEED_BITS)
    state = await replay.branch(wanted.step, seed if wanted.afresh else None, people[0] if len(people) == 1 else None)

    told = [
        _with_names(line, names_at(step, replay.names, replay.former_holders))
        for step, line in await replay.log(wanted.step)
        if line.audience == EVERYONE and not line.said
    ]
    chance = "What was hidden is dealt afresh." if wanted.afresh else "The cards and dice are those of the replay."
    lines = [*told[-_LINES_KEPT:], Line([f"Play goes on from step {wanted.step:,} of a replay. {chance}"])]
    row = TableRow(
        id=new_table_id(),
        game=setup.game,
        players=setup.players,
        options=setup.options,
        content=setup.content,
        pack=replay.pack,
        changes=tuple(replay.changes),
        seed=seed,
        seed_chosen=not wanted.afresh,
    )
    return await services.creator.add(row, seats, begin=Beginning(state, lines, played_on=True).begin), tokens


def _with_names(line: Line, names: list[str]) -> Line:
    """The line with its seats' names written out, since other players take those seats."""
    return Line([word if isinstance(word, str) else names[word] for word in line.words])


@dataclass(frozen=True)
class Beginning:
    """A stored state that a table starts from, in place of a deal of its own."""

    state: bytes
    lines: list[Line]
    chance: list[int] = field(default_factory=list)
    played_on: bool = False
    rival: Rival | None = None

    def begin(self, game: Game, _seed: int, meta: TableMeta) -> Change:
        """A clock that is running waits for the players to be ready."""
        state = game.from_json(self.state)
        paused = self.played_on and state.deadline is not None and not all(seat.bot for seat in meta.seats)
        meta = replace(meta, paused=paused, played_on=self.played_on, rival=self.rival)
        # It is stored as a command, because `records.replay` would deal a deal again.
        kind: StepKind = "command" if self.played_on else "deal"
        return Change(kind, None, "play-on" * self.played_on, state, meta, self.lines, self.chance)
