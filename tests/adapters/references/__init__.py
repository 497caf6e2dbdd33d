"""Each game's observation worked out the slow way, from the seat's view alone, to hold its encoder against.

A game's module has `SETTINGS`, the arguments of `load` to play with, and a class `Reference(rules)`. Its method
`describe(view, who, out)` fills `out[segment, *labels]` with amounts. `who` gives each seat's label, and None for
None. A key that holds None is ignored.
"""

import random
from collections import defaultdict
from importlib import import_module

import numpy as np

import startable
from startable.engine import internal


def module_of(game_id):
    return import_module(f"{__name__}.{game_id}")


class Comparison:
    def __init__(self, task):
        self.task = task
        self.reference = module_of(task.game.id).Reference(internal.rules(task.game))
        self.scale = np.concatenate([segment.scale.ravel() for segment in task.segments.values()])
        self.places = {}

    def check(self, state, seat, added=()):
        """`added` are the keys of flags that the task adds to the game's own."""
        players = state.game.players
        who = {(ahead + (seat or 0)) % players: f"+{ahead}" if ahead else "me" for ahead in range(players)}
        out = defaultdict(float, dict.fromkeys(added, 1))
        self.reference.describe(internal.view(state, seat), who | {None: None}, out)
        amounts = {key: amount for key, amount in out.items() if amount and None not in key}
        assert self.task.values(state, seat) == amounts
        expected = np.zeros(len(self.scale), np.float32)
        expected[list(map(self._place, amounts))] = list(amounts.values())
        assert np.array_equal(self.task.observe(state, seat), (expected / self.scale).clip(0, 1))

    def check_game(self, seed, greedy_share=0.5, steps=10**9, added=()):
        """Checks the mover and one other viewer at each step, and all at the end. Greedy moves lead further."""
        state, chooser = self.task.game.new(seed), random.Random(seed)
        greedy, viewers = startable.bot("greedy", seed=seed), [None, *range(state.game.players)]
        for _ in range(steps):
            if state.over:
                break
            seat = chooser.choice(state.to_act)
            for viewer in seat, chooser.choice([other for other in viewers if other != seat]):
                self.check(state, viewer, added)
            is_greedy = chooser.random() < greedy_share
            self.task.apply(state, seat, greedy.choose(state, seat) if is_greedy else chooser.choice(state.legal(seat)))
        for viewer in viewers:
            self.check(state, viewer, added)

    def _place(self, key):
        """Found from the public segments, not by the layout's own arithmetic."""
        if key not in self.places:
            name, *labels = key
            segment = self.task.segments[name]
            if len(labels) < len(segment.shape):
                *_, columns, rows = segment.labels
                cell = labels.pop()
                labels += next((x, y) for x in columns for y in rows if f"{x}{y}" == cell)
            indexes = [axis.index(label) for axis, label in zip(segment.labels, labels, strict=True)]
            self.places[key] = segment.start + np.ravel_multi_index(indexes, segment.shape)
        return self.places[key]
