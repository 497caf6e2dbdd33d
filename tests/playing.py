"""Ways to play games in tests."""

import startable
from startable.testing.sample import random_moves as random_moves


def play_out(state, bots, seed=0):
    players = [startable.bot(name, seed=seed * 10 + seat) for seat, name in enumerate(bots)]
    while not state.over:
        seat = state.to_act[0]
        state.apply(seat, players[seat].choose(state, seat))
    return state.result
