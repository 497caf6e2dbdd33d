"""Turns a position's terms into features for training, and with weights into log-odds."""

from startable.engine.features import Names, Row
from startable.engine.hooks.value import Value
from startable.games.aristeia.judgement import position_terms
from startable.games.aristeia.judgement.character_terms import BOTH_SEATS
from startable.games.aristeia.judgement.objective_value import sign_of
from startable.games.aristeia.judgement.outlook import TimeLeft
from startable.games.aristeia.judgement.plain_weights import PLAIN_WEIGHTS, USUAL_GOAL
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
    """A value in one scenario, with each term's features summed beforehand. With no `value` it is the plain one."""

    def __init__(self, box: Box, evaluator: Evaluator, value: Value | None) -> None:
        self.knows_pieces = value is not None
        """Whether each character and Tactic has its own weights."""
        self._evaluator = evaluator
        self._network = None if value is None or value.is_linear else value
        self.unit = min(1.0, USUAL_GOAL / box.scenario.goal) if value is None else 1.0
        """The plain weights shrink by this where a pack plays to more points, or every lead would seem decisive."""
        named = {name: self.unit * weight for name, weight in PLAIN_WEIGHTS.items()}
        if value is not None:
            named = dict(zip(value.features.names, value.linear, strict=True))
        self._weights = [[sum([named.get(n, 0.0) for n in some]) for some in term.features(box)] for term in TERMS]

    def time_left(self, table: Table, finished: int) -> TimeLeft:
        return TimeLeft(self._evaluator.arrivals(table, finished))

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

    def of_leaf(self, table: Table, finished: int, viewer: int) -> float:
        """`of_position`, with any hidden layer. Only leaves are worth the time that it takes."""
        if self._network is None or finished != NO_ONE:
            return self.of_position(table, finished, viewer)
        return sign_of(viewer) * self._network.raw(table, viewer)
