"""Turns a position's terms into features for training, and with trained weights into log-odds."""

from startable.engine.features import Names, Row
from startable.engine.hooks.value import Value
from startable.games.aristeia.judgement import position_terms
from startable.games.aristeia.judgement.character_terms import BOTH_SEATS
from startable.games.aristeia.judgement.objective_value import sign_of
from startable.games.aristeia.judgement.position_value import Evaluator
from startable.games.aristeia.judgement.terms import TERMS, Sink, Term
from startable.games.aristeia.rules.box import Box
from startable.games.aristeia.rules.pieces import NO_ONE
from startable.games.aristeia.rules.table import Table


class _Amounts(Sink):
    def __init__(self, features: list[list[list[int]]]) -> None:
        self._features = features
        self.by_feature: dict[int, float] = {}

    def add(self, term: Term, subject: int, amount: float) -> None:
        for feature in self._features[term.index][subject]:
            self.by_feature[feature] = self.by_feature.get(feature, 0.0) + amount


class Describer:
    """Describes the positions of one scenario. It adds its features to `names`."""

    def __init__(self, box: Box, evaluator: Evaluator, names: Names) -> None:
        self._evaluator = evaluator
        self._features = [[[_index(names, name) for name in some] for some in term.features(box)] for term in TERMS]

    def describe(self, table: Table, seat: int, row: Row) -> None:
        amounts = _Amounts(self._features)
        left = position_terms.read_board(self._evaluator, table, NO_ONE, BOTH_SEATS, amounts)
        position_terms.read_cards(table, left, amounts)
        scale = sign_of(seat) * left.scale
        for feature, amount in amounts.by_feature.items():
            if abs(amount) > 1e-9:  # what is left where the two teams' amounts cancel
                row.add(feature, scale * amount)


def _index(names: Names, name: str) -> int:
    return names.indices[name] if name in names.indices else names.add(name)


class _Total(Sink):
    def __init__(self, weights: list[list[float]]) -> None:
        self._weights = weights
        self.total = 0.0

    def add(self, term: Term, subject: int, amount: float) -> None:
        self.total += self._weights[term.index][subject] * amount


class Scorer:
    """The linear part of a value in one scenario, with each term's features summed beforehand."""

    def __init__(self, box: Box, evaluator: Evaluator, value: Value) -> None:
        self._evaluator = evaluator
        named = dict(zip(value.features.names, value.linear, strict=True))
        self._weights = [[sum([named[name] for name in some]) for some in term.features(box)] for term in TERMS]

    def weight(self, term: Term, subject: int) -> float:
        return self._weights[term.index][subject]

    def of_board(self, table: Table, finished: int, viewer: int) -> float:
        """Seat 0's log-odds, leaving out the cards."""
        total = _Total(self._weights)
        left = position_terms.read_board(self._evaluator, table, finished, viewer, total)
        return left.scale * total.total

    def of_position(self, table: Table, finished: int, viewer: int) -> float:
        total = _Total(self._weights)
        left = position_terms.read_board(self._evaluator, table, finished, viewer, total)
        position_terms.read_cards(table, left, total)
        return left.scale * total.total
