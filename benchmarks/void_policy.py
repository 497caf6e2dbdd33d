"""Fits the weights of the policy in The Void's playouts: where it lays a card, and whether it waits.

python benchmarks/void_policy.py

The policy plays itself. At some decisions, each choice is played out as the search would, and a ridge regression finds
the weights that best tell those results apart. Each round plays with the last one's weights. It prints the tables, to
be copied to `judgement/laying.py` and `judgement/waiting.py`. The learned values must then be trained again.
"""

import argparse
from collections.abc import Sequence
from random import Random
from typing import cast

import numpy as np
from numpy.typing import NDArray

import startable
from startable import State
from startable.bots.guides import search_guide
from startable.bots.search import play_out
from startable.engine import internal
from startable.engine.features import Row
from startable.engine.hooks.search import Candidate
from startable.games.void.judgement.formula import Formula
from startable.games.void.judgement.laying import LAYING
from startable.games.void.judgement.policy import Policy, sites
from startable.games.void.judgement.race import Race
from startable.games.void.judgement.search import VoidSearchGuide
from startable.games.void.judgement.spending import SpendingPolicy
from startable.games.void.judgement.waiting import GOING_ON, could_wait, gain_of_going_on
from startable.games.void.rules import moves
from startable.games.void.rules.knowledge import phase_of
from startable.games.void.rules.table import Table

_WORLDS = 2
_BEST_CARDS = 7
_OTHER_CARDS = 3
"""The weights matter most among the best cards. A few others keep the poor ones from looking good."""
_PENALTY = 1.0
_LEAST_STAKE = 0.1
"""What a choice matters in a game that is all but decided, beside 1 in an even one."""


class Regression:
    """Of the differences between a decision's choices. Decisions differ far more than a decision's choices do."""

    def __init__(self, formula: Formula) -> None:
        self._formula = formula
        cases, terms = len(formula.columns), len(formula.terms)
        self._products = np.zeros((cases, terms, terms))
        self._moments = np.zeros((cases, terms))

    def add(self, case: int, rows: Sequence[Row], chances: NDArray[np.float64]) -> None:
        terms, chance = len(self._formula.terms), chances.mean()
        amounts = np.array([np.bincount(np.array(row.indices, int), row.amounts, terms) for row in rows])
        amounts = (amounts - amounts.mean(0)) * (_LEAST_STAKE + (1 - _LEAST_STAKE) * 4 * chance * (1 - chance))
        self._products[case] += amounts.T @ amounts
        self._moments[case] += amounts.T @ (100 * (chances - chance))

    def fit(self) -> None:
        """Puts the weights in the formula. Earlier decisions count half in the next fit."""
        for column, products, moments in zip(self._formula.columns, self._products, self._moments, strict=True):
            column[:] = np.linalg.solve(products + _PENALTY * np.eye(len(column)), moments).round(2).tolist()
        self._products /= 2
        self._moments /= 2


class Study:
    def __init__(self, seed: int) -> None:
        self._random = Random(seed)
        self.laying, self.going_on = Regression(LAYING), Regression(GOING_ON)

    def play(self, game: startable.Game) -> None:
        guide, state = _guide(game), game.new(self._random.getrandbits(32))
        table = _table(state)
        while not state.over:
            actions = state.legal(table.turn)
            if self._random.random() < 1 / game.players:
                if phase_of(table) == "lay":
                    self._try_cards(state, guide.policy, actions)
                elif phase_of(table) == "act":
                    self._try_waiting(state, guide.policy, actions)
            state.apply(table.turn, guide.policy.best_action(table, table.turn, actions))

    def _try_cards(self, state: State, policy: Policy, actions: list[str]) -> None:
        table = _table(state)
        seat, box = table.turn, table.box
        found = sites(table, Race(policy.model, table, seat), seat, actions)
        rated = [
            max((site.rate(box.placements[card]), cell, card) for card in box.kinds[kind].placements)
            for cell, site in found.items()
            for kind in sorted(set(table.explorers[seat].hand))
        ]
        ranked = [(cell, card) for _, cell, card in sorted(rated, reverse=True)]
        others = ranked[_BEST_CARDS:]
        chosen = ranked[:_BEST_CARDS] + self._random.sample(others, min(_OTHER_CARDS, len(others)))
        rows = [Row() for _ in chosen]
        for (cell, card), row in zip(chosen, rows, strict=True):
            found[cell].rate(box.placements[card], row)
        self.laying.add(int(table.players > 2), rows, self._chances(state, chosen))

    def _try_waiting(self, state: State, policy: Policy, actions: list[str]) -> None:
        table, row = _table(state), Row()
        spending = SpendingPolicy(policy.model, table, table.turn, actions)
        action = spending.next_action()
        move = moves.MOVES[action]
        if could_wait(table, table.turn, spending.route, move) and not table.awake(moves.LAY):
            gain_of_going_on(table, table.turn, spending.route, move, row)
            self.going_on.add(move.verb, [row, Row()], self._chances(state, [(action,), (moves.END_ACTIONS,)]))

    def _chances(self, state: State, candidates: Sequence[Candidate]) -> NDArray[np.float64]:
        guide, table = _guide(state.game), _table(state)
        seat, chances = table.turn, np.zeros(len(candidates))
        lookahead = guide.lookahead(table, seat, state.legal(seat), {})
        for _ in range(_WORLDS):
            world = internal.resample(state, seat, self._random.getrandbits(32))
            lookahead.adjust_secrets(_table(world))
            chances += [play_out(world.copy(), seat, candidate, lookahead) / _WORLDS for candidate in candidates]
        return chances


def _table(state: State) -> Table:
    return cast(Table, internal.world(state))


def _guide(game: startable.Game) -> VoidSearchGuide:
    return cast(VoidSearchGuide, search_guide(game))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rounds", type=int, default=2)
    parser.add_argument("--games", type=int, default=1200, help="in each round")
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    study, games = Study(asked.seed), [startable.load("void", players) for players in (2, 3, 2, 4)]
    for _ in range(asked.rounds):
        for number in range(asked.games):
            study.play(games[number % len(games)])
        study.laying.fit()
        study.going_on.fit()
    for formula in (LAYING, GOING_ON):
        for term, *weights in zip(formula.terms, *formula.columns, strict=True):
            print(f'"{term}"', *weights, sep=", ")


if __name__ == "__main__":
    main()
