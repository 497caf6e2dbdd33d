"""Random games, worked out beforehand so that choosing a move costs nothing while the server is timed."""

import random
from dataclasses import dataclass

from startable import Game, State
from startable.engine import internal

from . import api
from .processes import Server

SETTINGS = {"aristeia": {"windows": "never"}}
"""For each seat. A reaction window that closed by itself would take a game off its script."""
MAX_MOVES_ON_A_CLOCK = 400
"""Only time would end such a game, and a script lets none pass."""


@dataclass(frozen=True)
class Script:
    game: Game
    seed: int
    moves: list[tuple[int, str]]
    """Seats and their actions, without those that the server makes for them."""


def write(game: Game, seed: int) -> Script:
    state, chooser = game.new(seed), random.Random(seed)
    moves: list[tuple[int, str]] = []
    while not state.over and (state.deadline is None or len(moves) < MAX_MOVES_ON_A_CLOCK):
        seat = chooser.choice(state.to_act)
        moves.append((seat, chooser.choice(state.legal(seat))))
        state.apply(*moves[-1])
        while reflex := _reflex(game, state):
            state.apply(*reflex)
    return Script(game, seed, moves)


async def keep_to_script(server: Server, game_id: str, table: api.Table) -> None:
    for name, value in SETTINGS.get(game_id, {}).items():
        for token in table.tokens.values():
            with server.client(token) as client:
                await api.command(client, table, "set", name=name, value=value)


def _reflex(game: Game, state: State) -> tuple[int, str] | None:
    """What the server answers for a person with those settings."""
    if not internal.has_reflexes(game):
        return None
    for seat in state.to_act:
        world, settings = internal.world(state.resample(seat, 0)), SETTINGS.get(game.id, {})
        if action := internal.title(game).reflex(internal.rules(game), world, seat, state.legal(seat), settings):
            return seat, action
    return None
