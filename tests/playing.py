"""Ways to play games in tests."""

import random

import startable


def random_moves(state, seed):
    """Yields a seat and an action until the game ends. The caller applies each."""
    chooser = random.Random(seed)
    while not state.over:
        seat = chooser.choice(state.to_act)
        yield seat, chooser.choice(state.legal(seat))


def play_out(state, bots, seed=0):
    players = [startable.bot(name, seed=seed * 10 + seat) for seat, name in enumerate(bots)]
    while not state.over:
        seat = state.to_act[0]
        state.apply(seat, players[seat].choose(state, seat))
    return state.result
