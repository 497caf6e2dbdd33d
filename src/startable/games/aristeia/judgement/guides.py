"""The judgements that the engine is given. Each rates as greedy does, and guides the search."""

from collections.abc import Mapping

from startable.engine.hooks.value import Value
from startable.games.aristeia.judgement.greedy import GreedyJudgement
from startable.games.aristeia.judgement.learned_value import Scorer
from startable.games.aristeia.judgement.position_value import Evaluator
from startable.games.aristeia.judgement.search import ITERATIONS, AristeiaLookahead
from startable.games.aristeia.rules.box import Box
from startable.games.aristeia.rules.table import Table


class AristeiaJudgement(GreedyJudgement):
    """For one scenario."""

    def __init__(self, box: Box) -> None:
        super().__init__(box)
        self.box = box
        self.evaluator = Evaluator(self.distances, self.odds_cache, box)
        self._plain: Scorer | None = None

    @property
    def iterations(self) -> int:
        return ITERATIONS

    def lookahead(self, world: Table, seat: int, actions: list[str], wishes: Mapping[str, str]) -> AristeiaLookahead:
        if self._plain is None:
            self._plain = Scorer(self.box, self.evaluator, None)
        return AristeiaLookahead(self, self._plain, world, seat, actions)

    def guided_by(self, value: Value) -> "LearnedGuide":
        return LearnedGuide({self.box.scenario.id: self}, value)


class JudgementByScenario:
    """For games whose scenario is drawn by lot. It hands each table to the judgement of its scenario."""

    def __init__(self, judgements: dict[str, AristeiaJudgement]) -> None:
        self._judgements = judgements

    @property
    def iterations(self) -> int:
        return ITERATIONS

    def rate(self, world: Table, seat: int, actions: list[str], wishes: Mapping[str, str]) -> list[float]:
        return self._judgements[world.scenario.id].rate(world, seat, actions, wishes)

    def lookahead(self, world: Table, seat: int, actions: list[str], wishes: Mapping[str, str]) -> AristeiaLookahead:
        return self._judgements[world.scenario.id].lookahead(world, seat, actions, wishes)

    def guided_by(self, value: Value) -> "LearnedGuide":
        return LearnedGuide(self._judgements, value)


class LearnedGuide:
    def __init__(self, judgements: dict[str, AristeiaJudgement], value: Value) -> None:
        self._judgements = judgements
        self._scorers = {key: Scorer(each.box, each.evaluator, value) for key, each in judgements.items()}

    @property
    def iterations(self) -> int:
        return ITERATIONS

    def lookahead(self, world: Table, seat: int, actions: list[str], wishes: Mapping[str, str]) -> AristeiaLookahead:
        judgement, scorer = self._judgements[world.scenario.id], self._scorers[world.scenario.id]
        return AristeiaLookahead(judgement, scorer, world, seat, actions)
