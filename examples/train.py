"""Teaches a linear policy The Void by REINFORCE, with NumPy alone, and tests it on deals that it never saw.

    python3 run.py install rl
    .venv/bin/python examples/train.py

The rival plays at random, and the games are short: after a few rounds the pawn nearest the centre wins.
"""

import argparse
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import startable
from startable.adapters import pettingzoo

ROUNDS = 6
LEARNING_RATE = 0.05
DISCOUNT = 0.7
HELD_OUT = 1_000_000
"""The first seed of the test. Training uses lower ones."""
FROM_EDGE = 4 - abs(np.arange(7) - 3)
PROGRESS = np.add.outer(FROM_EDGE, FROM_EDGE) - 1
"""By cell, from 1 in a corner to 7 in the centre. It is the game's score."""


class Step(NamedTuple):
    features: NDArray[np.float32]
    progress: float
    legal: NDArray[np.intp]
    gradient: NDArray[np.float64]
    """Of the choice's log-probability, by each legal action's rating."""


class Learner:
    """An action's rating is linear in the features. Its weights are its own plus its verb's, which learn sooner."""

    def __init__(self, seed: int) -> None:
        self.env = pettingzoo.env("void", round_limit=ROUNDS)
        self.rng = np.random.default_rng(seed)
        self.rival = startable.bot("random", seed=seed)
        verbs = [action.removeprefix("free ").split()[0] for action in self.env.game.actions]
        self.verb_of = np.unique(verbs, return_inverse=True)[1]
        size = 1 + PROGRESS.size + self.env.segments["explorers"].shape[1]
        self.by_action = np.zeros((len(verbs), size))
        self.by_verb = np.zeros((len(set(verbs)), size))

    def act(self, agent: str) -> Step:
        seen, board, explorers = self.env.observe(agent), self.env.segments["board"], self.env.segments["explorers"]
        pawn = board.of(seen["observation"])[board.labels[0].index("pawn me")]
        features = np.concatenate([[1], pawn.ravel(), explorers.of(seen["observation"])[0]])
        legal = np.flatnonzero(seen["action_mask"])
        verbs = self.verb_of[legal]
        ratings = (self.by_action[legal] + self.by_verb[verbs]) @ features
        # Each verb starts out as likely as the others. Otherwise 48 surveys would drown the one step forward.
        odds = np.exp(ratings - ratings.max()) / np.bincount(verbs)[verbs]
        odds /= odds.sum()
        pick = self.rng.choice(len(legal), p=odds)
        self.env.step(legal[pick])
        return Step(features, (pawn * PROGRESS).sum(), legal, (np.arange(len(legal)) == pick) - odds)

    def play(self, seed: int) -> tuple[float, int, list[Step]]:
        """One game, in the seat that the seed's parity gives. Returns the learner's reward, score and steps."""
        env, seat, steps = self.env, seed % 2, []
        env.reset(seed=seed)
        me = env.possible_agents[seat]
        while not env.terminations[me]:
            if env.agent_selection == me:
                steps.append(self.act(me))
            else:
                env.step(env.game.actions.index(self.rival.choose(env.game_state, 1 - seat)))
        return env.rewards[me], env.infos[me]["result"].scores[seat], steps

    def train(self, games: int) -> None:
        """Rewards each step toward the centre, which teaches much sooner than the win at the end does."""
        for seed in range(games):
            _, progress, steps = self.play(seed)
            gain = 0.0
            for step in reversed(steps):
                gain, progress = progress - step.progress + DISCOUNT * gain, step.progress
                change = LEARNING_RATE * gain * np.outer(step.gradient, step.features)
                self.by_action[step.legal] += change
                np.add.at(self.by_verb, self.verb_of[step.legal], change)

    def test(self, games: int) -> str:
        rewards, scores = zip(*(self.play(HELD_OUT + number)[:2] for number in range(games)), strict=True)
        outcomes = f"{rewards.count(1)} won, {rewards.count(0)} tied, {rewards.count(-1)} lost"
        return f"{outcomes}; score {np.mean(scores):.2f} ± {1.96 * np.std(scores, ddof=1) / np.sqrt(games):.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=400, help="to train on")
    parser.add_argument("--tests", type=int, default=200, help="held-out games, before training and after")
    parser.add_argument("--seed", type=int, default=0, help="of the players' choices")
    given = parser.parse_args()
    learner = Learner(given.seed)
    print(f"Untrained: {learner.test(given.tests)}")
    learner.train(given.games)
    print(f"After {given.games} games: {learner.test(given.tests)}")


if __name__ == "__main__":
    main()
