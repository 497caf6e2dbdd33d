"""What the bots call: greedy's ratings, and the search's look-ahead with or without a learned value."""

from collections.abc import Mapping

from startable.engine.hooks.search import Lookahead
from startable.engine.hooks.value import Value
from startable.games.masseffect.judgement import greedy
from startable.games.masseffect.judgement.learned_search import SET_UP_PHASES, LearnedLookahead, SetUpLookahead
from startable.games.masseffect.judgement.search import ITERATIONS, MassEffectLookahead
from startable.games.masseffect.rules import knowledge
from startable.games.masseffect.rules.table import Table


class LearnedGuide:
    def __init__(self, value: Value) -> None:
        self._value = value

    @property
    def iterations(self) -> int:
        return ITERATIONS

    def lookahead(self, world: Table, seat: int, actions: list[str], wishes: Mapping[str, str]) -> Lookahead:
        if knowledge.phase_of(world) in SET_UP_PHASES:
            return SetUpLookahead(world, actions, wishes.get("aim", ""), self._value)
        return LearnedLookahead(world, actions, wishes.get("aim", ""), self._value)


class MassEffectJudgement:
    """`rate` serves greedy, and the rest serves search."""

    @property
    def iterations(self) -> int:
        return ITERATIONS

    def rate(self, world: Table, seat: int, actions: list[str], wishes: Mapping[str, str]) -> list[float]:
        return greedy.rate(world, actions, wishes.get("aim", ""))

    def lookahead(self, world: Table, seat: int, actions: list[str], wishes: Mapping[str, str]) -> MassEffectLookahead:
        return MassEffectLookahead(world, actions, wishes.get("aim", ""))

    def guided_by(self, value: Value) -> LearnedGuide:
        return LearnedGuide(value)
