"""Random games, worked out beforehand so that choosing a move costs nothing while the server is timed."""

import random
from dataclasses import dataclass

from startable import Game, State

MOST_MOVES_ON_A_CLOCK = 400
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
    while not state.over and (state.deadline is None or len(moves) < MOST_MOVES_ON_A_CLOCK):
        seat = chooser.choice(state.to_act)
        moves.append((seat, chooser.choice(state.legal(seat))))
        state.apply(*moves[-1])
        while reflex := _reflex(game, state):
            state.apply(*reflex)
    return Script(game, seed, moves)


def _reflex(game: Game, state: State) -> tuple[int, str] | None:
    """What the server answers for a person who has changed no setting."""
    if not game._has_reflexes:
        return None
    for seat in state.to_act:
        if action := game._title.reflex(game._rules, state.resample(seat, 0)._world, seat, state.legal(seat), {}):
            return seat, action
    return None
