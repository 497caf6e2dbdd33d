"""Fits the weights in judgement/win_chance.py to greedy play: python -m tests.games.masseffect.fit GAMES_A_VICTORY

The odds are fitted to TD(lambda) returns by cross-entropy. Each victory of each mission has two offsets of its own,
which are then dropped, so that a weight tells of its feature alone and not of which missions are hard.
"""

import random
import sys

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

import startable
from startable.engine import internal
from startable.games.masseffect.judgement import win_chance
from startable.games.masseffect.judgement.workload import Workload
from startable.games.masseffect.rules import knowledge

SLIPS = 0.02
"""The share of random actions, which show what a feature does when greedy did not choose it."""
LAMBDA = 0.7
RIDGE = 1e-4
ASSETS = {"Shepard's health", "Shepard's shields", "allies' health", "allies' shields", "wounds", "charges"}
ASSETS |= {"supplies", "training", "Paragon dice"}
# What is plain from the rules but varies too little in play to be fitted has a least size.
LEAST_TURNS = {"work": 0.5, "kills": 0.5, "waiting": 0.9, "outnumbered": 1.5, "allies down": 0.5}
LEAST_TURNS |= {"way to the downed": 0.08}
LEAST_SAFETY = {"training": 0.03, "Paragon dice": 0.03, "stray drone": 0.01, "turrets": 0.05, "charges": 0.02}


def play(game, role, rng):
    """The turns left and the features at the start of each turn, and whether that victory was won."""
    state = game.new(seed=rng.getrandbits(32))
    table, rows, turn = internal.world(state), [], None
    victory = next(victory for victory in table.mission.victories if victory.role == role)
    while not state.over and table.is_open(victory):
        if (table.round, table.turn) != turn and knowledge.phase_of(table) in ("keep", "act"):
            turn = (table.round, table.turn)
            found = win_chance.features(table, Workload(table, victory))
            rows.append([win_chance.turns_left(table, victory), *found])
        actions = state.legal(0)
        ratings = internal.judgement(game).rate(table, 0, actions, {"aim": role})
        slips = rng.random() < SLIPS and knowledge.phase_of(table) != "claim"
        state.apply(0, rng.choice(actions) if slips else actions[ratings.index(max(ratings))])
    return rows, table.outcome == role


def gather(games):
    rng, box = random.Random(0), internal.rules(startable.load("masseffect")).box
    rows, notes = [], []
    for group, (mission, victory) in enumerate((m, victory) for m in box.missions for victory in m.victories):
        squads = [squad.removeprefix("squad ") for squad in box.squads_for(mission)]
        tables = [startable.load("masseffect", mission=mission.id, squad=squad) for squad in squads]
        for number in range(games):
            turns, won = play(tables[number % len(tables)], victory.role, rng)
            rows += turns
            notes += [(group, won, len(turns) - 1 - turn) for turn in range(len(turns))]
    return np.array(rows), *np.array(notes).T


def bounds(spread, least, good_sign):
    """An asset never counts against the squad, nor anything else for it."""
    for name, scale in zip(win_chance.WEIGHTS, spread, strict=True):
        edge = least.get(name, 0.0) * scale
        yield (None, None) if name == "always" else (edge, None) if (name in ASSETS) == good_sign else (None, -edge)


def fit(rows, group, won, to_go):
    left, features = rows[:, 0], rows[:, 1:]
    mean, spread = np.r_[0, features.mean(0)[1:]], np.r_[1, features.std(0)[1:]]
    scaled, root, groups = (features - mean) / spread, np.sqrt(left + 2), group.max() + 1
    cuts = np.cumsum([len(mean), len(mean), groups, groups, 1])
    unit = 5  # turns, so that all the unknowns are of like size

    def parts(unknowns):
        turns, safety, slower, safer, sureness, wear = np.split(unknowns, cuts)
        needed = unit * (scaled @ turns + slower[group])
        length = (needed + np.sqrt(needed**2 + 4)) / 2
        lasting = expit(scaled @ safety + safer[group] - wear * np.log1p(length))
        return needed, length, expit(sureness * (left - needed) / root), lasting

    def loss(unknowns, target):
        needed, length, in_time, lasting = parts(unknowns)
        chance, offsets = np.clip(in_time * lasting, 1e-9, 1 - 1e-9), unknowns[cuts[1] : cuts[3]]
        error = (chance - target) / (1 - chance) / len(target)
        by_time, by_safety, (sureness, wear) = error * (1 - in_time), error * (1 - lasting), unknowns[-2:]
        by_turns = -unit * (
            by_time * sureness / root + by_safety * wear / (1 + length) * length / (2 * length - needed)
        )
        by_offsets = np.r_[np.bincount(group, by_turns), np.bincount(group, by_safety)] + 2 * RIDGE * offsets
        by_shape = [by_time @ ((left - needed) / root), -by_safety @ np.log1p(length)]
        entropy = -np.mean(target * np.log(chance) + (1 - target) * np.log(1 - chance))
        return entropy + RIDGE * offsets @ offsets, np.r_[by_turns @ scaled, by_safety @ scaled, by_offsets, by_shape]

    limits = [*bounds(spread / unit, LEAST_TURNS, False), *bounds(spread, LEAST_SAFETY, True)]
    limits += [(None, None)] * (2 * groups + 2)
    unknowns, target = np.zeros(len(limits)), won.astype(float)
    unknowns[[0, cuts[0], -2, -1]] = 3, 4, 1, 1
    for _ in range(5):
        unknowns = minimize(loss, unknowns, (target,), jac=True, bounds=limits, options={"maxiter": 60}).x
        chance = np.prod(parts(unknowns)[2:], axis=0)
        for ahead in range(1, to_go.max() + 1):
            after = np.flatnonzero(to_go == ahead) + 1
            target[after - 1] = (1 - LAMBDA) * chance[after] + LAMBDA * target[after]
    weights = np.array([unknowns[: cuts[0]] * unit, unknowns[cuts[0] : cuts[1]]]) / spread
    weights[:, 0] -= weights @ mean
    return weights.T, unknowns[-2:]


if __name__ == "__main__":
    weights, (sureness, wear) = fit(*gather(int(sys.argv[1])))
    for name, (turns, safety) in zip(win_chance.WEIGHTS, weights.round(3) + 0.0, strict=True):
        print(f'    "{name}": ({turns}, {safety}),')
    print(f"TIME_WEIGHT: Final = {sureness:.2f}\nLENGTH_WEIGHT: Final = {wear:.2f}")
