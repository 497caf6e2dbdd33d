"""Guides the search. A playout's end is worth its chance of winning.

A short playout runs to the end of the activation. With a larger budget, a long one goes on through the rival's reply.
"""

import math
import sys
from typing import Final

from startable.engine.features import chance_of
from startable.engine.hooks.search import STOP, Candidate
from startable.games.aristeia.judgement import activation_lines, direct_choices
from startable.games.aristeia.judgement.activation_plan import GREEDY_TRIES
from startable.games.aristeia.judgement.greedy import GreedyJudgement
from startable.games.aristeia.judgement.learned_value import Scorer
from startable.games.aristeia.judgement.objective_value import sign_of
from startable.games.aristeia.judgement.playout_policy import PlayoutPolicy
from startable.games.aristeia.judgement.prices import PricedAppraisal, Prices
from startable.games.aristeia.rules import catalog, dome, moves
from startable.games.aristeia.rules.pieces import NO_ONE
from startable.games.aristeia.rules.table import Table
from startable.kit.ratings import best_at_random, by_choice, shortlist

ITERATIONS: Final = 192

# Candidates. Ratings are in points.
_CANDIDATES: Final = 8
_WALKS: Final = 4
_TRIES: Final = 32
"""The hexes that the planner tries for each number of Moves, at the usual budget."""
_SET_UP_CANDIDATES: Final = 7
_MAX_DEFICIT: Final = 1.0
"""A line rated this much below the best gets no playout."""
_DOUBT: Final = 0.1
"""The planner misses some uses of cards and actions, so a doubted one is rated no further below the best than this."""
_DOUBT_CARDS_FROM: Final = 0.5
"""The budget, as a multiple of the usual one, from which cards are doubted. With long playouts, all actions are."""
_PRIOR_PLAYOUTS: Final = 5.0
"""How many playouts the planner's own ratings count for."""
_HEAD_START: Final = 0.15
"""That of the best-rated answer to any other question."""

# Playouts for each candidate, where few are of use.
_CALM_PLAYOUTS: Final = 4
"""For a choice after which no die is thrown. The rival's cards and plan still vary."""
_THROWN_PLAYOUTS: Final = 6
"""For a choice after the throw."""

# Long playouts.
_LONG_FROM: Final[dict[str, float]] = {"order": 0.5, "act": 4.0, "enter": 4.0}
"""The budget, as a multiple of the usual one, from which they are long. An order has only two candidates to pay for."""
_LONG_COST: Final = 4.0
"""In iterations. It keeps ten times the budget within ten times the time."""
_LONG_WORLDS: Final = 16
"""The most worlds, at the usual budget. They grow by its square root."""
_LONG_WALKS: Final = 16
_SHORT_WORLDS: Final = 3
"""An activation's first worlds get short playouts, which are enough to weed out its poor lines."""
_REPLY_SHARE: Final = 0.8
"""How far a playout's worth follows the reply, which is a little worse than the rival's own would be."""

# The worth of a leaf.
_LEAF_KINDS: Final[list[str]] = ["act", "enter", "order", "plan", "site"]
_MIN_SLOPE: Final = 0.04
"""Of the chance against the log-odds. In a game that is all but decided, a freak result would swamp the rest."""
_STEADYING: Final = 0.15
"""The share of a leaf's worth that is its log-odds, so that a game which seems decided is still played well."""
_MAX_LOG_ODDS: Final = 12.0


class AristeiaLookahead:
    def __init__(self, judgement: GreedyJudgement, scorer: Scorer, table: Table, seat: int, actions: list[str]) -> None:
        self._judgement = judgement
        self._scorer = scorer
        self._table = table
        self._seat = seat
        self._actions = actions
        self._kind = catalog.QUESTIONS[type(table.question_for(seat))]
        self._prices = Prices(scorer, table, seat)
        self._policy = PlayoutPolicy(judgement, scorer, self._prices, table, seat)
        self._scale = 1.0
        self._long = False
        self._calm = False
        self._slope = 0.25
        self._worlds = 0
        self._last_key = b""
        self._near: float | None = None
        """In a long playout, the value where a short one would have stopped."""

    def deepen(self, scale: float) -> float:
        table, kind = self._table, self._kind
        self._scale = scale
        if table.round and kind in _LONG_FROM and scale >= _LONG_FROM[kind]:
            self._long = self._policy.plans_first = True
            return _LONG_COST
        # A Move that is bought and not yet walked was searched a moment ago.
        return 2.0 if kind != "act" or table.points_by_move else 1.0

    @property
    def max_playouts(self) -> int:
        table = self._table
        if not table.round:
            return 1
        if self._long:
            return int(_LONG_WORLDS * math.sqrt(self._scale))
        if self._calm or table.active == NO_ONE:
            return _CALM_PLAYOUTS
        return _THROWN_PLAYOUTS if self._kind != "act" and (table.roll.done or table.roll.thrown) else sys.maxsize

    @property
    def candidates(self) -> dict[Candidate, float]:
        table, seat, kind, actions = self._table, self._seat, self._kind, self._actions
        if len(actions) == 1:
            return {(actions[0],): 0.0}
        if not self._scorer.knows_pieces and (kind == "window" or kind in direct_choices.PIECE_KINDS):
            return {(best_at_random(actions, self._judgement.rate(table, seat, actions, {}), table.chance),): 0.0}
        if kind in direct_choices.PIECE_KINDS:
            return {(direct_choices.piece(self._scorer, table, kind, actions),): 0.0}
        if kind == "plan":
            return {(direct_choices.plan(self._scorer, table, seat, actions),): 0.0}
        if not table.round:
            return self._ways_to_set_up()
        chance = chance_of(self._scorer.of_position(table, table.active, seat))
        self._slope = max(_MIN_SLOPE, chance * (1 - chance))
        appraisal = PricedAppraisal(table, self._judgement, self._prices)
        return self._ways_to_act(appraisal) if kind == "act" else self._answers(appraisal)

    def playout_action(self, world: Table, seat: int, actions: list[str]) -> str:
        kind = catalog.QUESTIONS[type(world.question_for(seat))]
        if world.round and kind in _LEAF_KINDS:
            if self._near is None and not self._is_own_activation(world, seat):
                if not self._is_long(world):
                    return STOP
                self._near = self._of_leaf(world)
            if self._near is not None and (kind == "site" or self._has_replied(world)):
                return STOP
        return self._policy.action(world, seat, kind, actions)

    def value(self, world: Table) -> float:
        value, near = self._of_leaf(world), self._near
        self._near = None
        self._policy.end_playout()
        return value if near is None else near + _REPLY_SHARE * (value - near)

    def _ways_to_set_up(self) -> dict[Candidate, float]:
        """A character goes where the value is highest. Other choices are played out to the first round."""
        table, seat, actions = self._table, self._seat, self._actions
        if self._kind == "enter":
            return {(direct_choices.entry(self._scorer, table, seat, seat, actions),): 0.0}
        ratings = self._judgement.rate(table, seat, actions, {})
        return {(action,): 0.0 for action in shortlist(by_choice(actions, ratings), _SET_UP_CANDIDATES)}

    def _ways_to_act(self, appraisal: PricedAppraisal) -> dict[Candidate, float]:
        walks = _LONG_WALKS if self._long else _WALKS
        tries = max(GREEDY_TRIES, int(_TRIES * self._scale))
        lines = activation_lines.rated_lines(appraisal, self._actions, walks, tries)
        best, found = max(lines.values()), dict[Candidate, float]()
        for place, (line, rating) in enumerate(shortlist(lines, len(lines)).items()):
            deficit = min(best - rating, _DOUBT) if self._doubts(line) else best - rating
            if deficit < _MAX_DEFICIT and (place < _CANDIDATES or self._long or self._doubts(line)):
                found[line] = -_PRIOR_PLAYOUTS * deficit
        self._calm = not self._may_roll(found)
        return found

    def _doubts(self, line: Candidate) -> bool:
        if moves.verb_of(line[0]) == "play":
            return self._scale >= _DOUBT_CARDS_FROM
        return self._long and line[-1] not in moves.CELL_OF and line[0] != moves.END

    def _answers(self, appraisal: PricedAppraisal) -> dict[Candidate, float]:
        ratings = self._judgement.answers(appraisal, self._seat, self._actions)
        most = _CANDIDATES * max(1, math.isqrt(int(self._scale)))
        best, start = max(ratings), 0.0 if self._table.active == NO_ONE else _HEAD_START  # no guide between activations
        rated = shortlist(by_choice(self._actions, ratings), most)
        return {(action,): start * (rating == best) for action, rating in rated.items()}

    def _may_roll(self, candidates: dict[Candidate, float]) -> bool:
        """Whether dice are likely to be thrown in the rest of the activation."""
        table = self._table
        fighter = table.fighters[table.active]
        for candidate in candidates:
            if moves.verb_of(candidate[0]) not in (moves.END, moves.MOVE, "walk"):
                return True
        for enemy in table.teams[1 - self._seat].fighters:
            if not enemy.in_arena():
                continue
            if fighter.range_to(enemy) == 1:
                return True
            for action in fighter.character.actions:
                spare = table.action_points - action.cost
                if spare >= 0 and fighter.range_to(enemy) <= action.farthest + table.walking_range(fighter, spare):
                    return True
        return False

    def _is_own_activation(self, world: Table, seat: int) -> bool:
        """Whether the activation that is being searched goes on, and is the searching seat's."""
        return seat == self._seat and world.active == self._table.active != NO_ONE

    def _is_long(self, world: Table) -> bool:
        """The candidates are played out in one world after another, and each world has its own key."""
        if world.chance.key != self._last_key:
            self._worlds, self._last_key = self._worlds + 1, world.chance.key
        return self._long and (self._kind != "act" or self._worlds > _SHORT_WORLDS)

    def _has_replied(self, world: Table) -> bool:
        """Whether a long playout has gone far enough. After a choice of order, both characters must have acted."""
        table = self._table
        if world.round != table.round:
            return True
        over = [0, 0]
        for index in world.activated[len(table.activated) :]:
            fighter = table.fighters[index]
            over[fighter.seat] += index != world.active and fighter.cell != dome.INFIRMARY
        return over[1 - self._seat] > 0 and (table.active != NO_ONE or over[self._seat] > 0)

    def _of_leaf(self, world: Table) -> float:
        log_odds = sign_of(self._seat) * self._log_odds(world)
        return ((1 - _STEADYING) * chance_of(log_odds) / self._slope + _STEADYING * log_odds) / self._prices.point

    def _log_odds(self, world: Table) -> float:
        """Seat 0's. A game that is won counts for more than any that only seems so."""
        if world.ending is not None:
            lead = world.teams[0].points - world.teams[1].points
            return sum(sign_of(winner) for winner in world.winners) * (_MAX_LOG_ODDS + 1) + 0.01 * lead
        finished = world.active if world.active == self._table.active else NO_ONE
        return max(-_MAX_LOG_ODDS, min(_MAX_LOG_ODDS, self._scorer.of_leaf(world, finished, self._seat)))
