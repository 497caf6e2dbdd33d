"""Guides a lone player's search with the learned value: a playout flies a few rounds, and the value judges the rest."""

import math
from collections.abc import Mapping
from typing import Final

from startable.engine.hooks.search import STOP
from startable.engine.hooks.value import Value
from startable.games.reynoldsworld.judgement.learned_score import is_solo_leaf
from startable.games.reynoldsworld.judgement.search import ITERATIONS, ReynoldsworldLookahead
from startable.games.reynoldsworld.judgement.search_forecaster import Forecaster
from startable.games.reynoldsworld.rules.table import Table

_HORIZON: Final = 2
"""The rounds from the decision, or from the launch, to the leaf. Each doubling of the budget adds one."""


class LearnedGuide:
    def __init__(self, forecaster: Forecaster, value: Value, launch_round: int) -> None:
        self.iterations = ITERATIONS
        self._forecaster = forecaster
        self._value = value
        self._launch_round = launch_round

    def lookahead(self, world: Table, seat: int, actions: list[str], wishes: Mapping[str, str]) -> "LearnedLookahead":
        return LearnedLookahead(self._forecaster, world, seat, actions, self._launch_round, self._value)


class LearnedLookahead(ReynoldsworldLookahead):
    def __init__(
        self, forecaster: Forecaster, table: Table, seat: int, actions: list[str], launch_round: int, value: Value
    ) -> None:
        super().__init__(forecaster, table, seat, actions, launch_round)
        self._value = value
        self._horizon = _HORIZON

    def deepen(self, scale: float) -> float:
        self._horizon += int(math.log2(max(1.0, scale)))
        return self._horizon / _HORIZON

    def playout_action(self, world: Table, seat: int, actions: list[str]) -> str:
        if world.round >= max(self._began, world.sheets[seat].launch_round) + self._horizon and is_solo_leaf(world):
            return STOP
        return super().playout_action(world, seat, actions)

    def value(self, world: Table) -> float:
        return self._value.of(world, self._seat)
