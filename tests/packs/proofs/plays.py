"""Tells whether two contents play differently: one is played, and the other is given the same actions and seeds."""

import random
from itertools import islice, tee

import msgspec

import startable
from startable.engine import internal

PROBE = "probe"
"""The id of the piece under test. Actions that name it are preferred."""


def whole_state(state):
    """What the rules keep, and at the end what they show. None of it merely repeats the content."""
    ending = (state.result, state.view(None)) if state.over else None
    return (
        msgspec.json.encode(internal.rules(state.game).save(internal.world(state))),
        internal.world(state).seconds_left,
        ending,
    )


class Play:
    """Seeded games of one content, played only as far as anyone has asked."""

    def __init__(self, game, seeds, steps, start=None, snapshot=whole_state, bot=None):
        self._seeds, self._steps, self._snapshot, self._bot = seeds, steps, snapshot, bot
        self._start = start or (lambda game, seed: game.new(seed))
        self._moves = self._play(game)

    def differs_from(self, game, moves=None):
        """`moves` limits how many are compared."""
        self._moves, mine = tee(self._moves)
        state = None
        for seed, seen, move in islice(mine, moves):
            state = state or self._start(game, seed)
            if self._see(state) != seen:
                return True
            if move:
                state.apply(*move)
            else:
                state = None
        return False

    def _see(self, state):
        return [(seat, state.legal(seat)) for seat in state.to_act], self._snapshot(state)

    def _play(self, game):
        for seed in range(self._seeds):
            state, chooser = self._start(game, seed), random.Random(seed)
            bot = self._bot and startable.bot(self._bot, seed=seed)
            for _ in range(self._steps):
                if state.over:
                    break
                seat = state.to_act[0]
                action = bot.choose(state, seat) if bot else _choose(state.legal(seat), chooser)
                yield seed, self._see(state), (seat, action)
                state.apply(seat, action)
            yield seed, self._see(state), None


def _choose(legal, chooser):
    """A verb first, so that the many ways to walk do not crowd out the rest."""
    if (probes := [action for action in legal if PROBE in action]) and chooser.random() < 0.6:
        return chooser.choice(probes)
    verbs = {}
    for action in legal:
        verbs.setdefault(action.partition(" ")[0], []).append(action)
    return chooser.choice(chooser.choice(list(verbs.values())))
