"""Fits the weights in judgement/win_chance.py: `python -m tests.games.void.fit GAMES`.

It is a logistic regression of who won on the features at each moment to lay, in two-player games between greedy bots.
They sometimes take another of the search's lines, so that the fit has seen the positions that the search asks about.
"""

import random
import sys

import numpy as np

import startable
from startable.engine import internal
from startable.games.void.judgement import win_chance
from startable.games.void.rules.knowledge import phase_of

EXPLORATION = 0.15
RIDGE = 2.0


def observe(game, seed):
    state, chooser, judgement, seen = game.new(seed), random.Random(seed), internal.judgement(game), []
    table = internal.world(state)
    while not state.over:
        seat = state.to_act[0]
        actions = state.legal(seat)
        if phase_of(table) == "lay":
            features = [win_chance.features(judgement.model, table, player) for player in (seat, 1 - seat)]
            seen.append((seat, features[0] + [-value for value in features[1]]))
        if phase_of(table) == "act" and chooser.random() < EXPLORATION:
            state.apply(seat, chooser.choice(list(judgement.study(table, seat, actions, {}).lines))[0])
        else:
            ratings = judgement.rate(table, seat, actions, {})
            state.apply(seat, actions[ratings.index(max(ratings))])
    return [(features, seat in table.winners) for seat, features in seen]


def fit(features, won):
    weights = np.zeros(features.shape[1])
    for _ in range(10):  # Newton's method
        chance = 1 / (1 + np.exp(-features @ weights))
        curvature = (features.T * chance * (1 - chance)) @ features + RIDGE * np.eye(len(weights))
        weights += np.linalg.solve(curvature, features.T @ (won - chance) - RIDGE * weights)
    return weights


if __name__ == "__main__":
    game = startable.load("void", players=2)
    rows = [row for seed in range(int(sys.argv[1])) for row in observe(game, seed)]
    weights = fit(np.array([features for features, _ in rows]), np.array([won for _, won in rows], float))
    for name, laying, rolling in zip(win_chance.WEIGHTS, *weights.reshape(2, -1), strict=True):
        print(f'    "{name}": ({laying:.2f}, {rolling:.2f}),')
