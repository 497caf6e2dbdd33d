"""Guides the search with a learned value. A playout's end is worth its chance of winning."""

import math
import sys
from typing import Final

from startable.engine.hooks.search import STOP, Candidate
from startable.engine.hooks.value import Value
from startable.games.aristeia.judgement import learned_choices
from startable.games.aristeia.judgement.greedy import GreedyJudgement
from startable.games.aristeia.judgement.learned_value import Scorer
from startable.games.aristeia.judgement.objective_value import sign_of
from startable.games.aristeia.judgement.outlook import TimeLeft
from startable.games.aristeia.judgement.position_value import Evaluator
from startable.games.aristeia.judgement.search import AristeiaLookahead, copy_of
from startable.games.aristeia.rules import activation, catalog, dome, moves, rounds, scoring, states
from startable.games.aristeia.rules.pieces import NO_ONE
from startable.games.aristeia.rules.table import Table
from startable.games.aristeia.rules.teams import Fighter
from startable.kit.ratings import best_at_random, best_of, by_choice, shortlist

_LOG_ODDS_A_POINT: Final = 0.7
"""With one round left. The planner and the priors count in points, so values are converted."""
_MIN_SLOPE: Final = 0.04
"""Of the chance against the log-odds. In a game that is all but decided, a freak result would swamp the rest."""
_STEADYING: Final = 0.15
"""The share of a leaf's worth that is its log-odds, so that a game which seems decided is still played well."""
_MAX_LOG_ODDS: Final = 12.0
_MIN_STAKE: Final = 0.3
_SET_UP_CANDIDATES: Final = 7
_SET_UP_PLAYOUTS: Final = 2
_CALM_PLAYOUTS: Final = 4
"""For a choice after which no die is thrown. The rival's cards and plan still vary."""
_REPLY_SCALE: Final = 4.0
_ROUND_SCALE: Final = 40.0
"""The budgets, as multiples of the usual one, from which playouts take in the rival's reply, and the whole round."""
_REPLY_COST: Final = 7.0
_ROUND_COST: Final = 20.0
_FAR_SHARE: Final = 0.5
"""What the end of a long playout counts beside the end of its first activation, which chance has moved less."""
_LONG_EVERY: Final = 3
"""One world in so many gets long playouts. The short ones between cost little, and average out the first dice."""
_SEARCHED_FAR: Final[list[str]] = ["act", "enter", "order"]


class LearnedLookahead(AristeiaLookahead):
    """`network` is the value itself where it has a hidden layer. Only leaves are worth the time that it takes."""

    def __init__(
        self,
        judgement: GreedyJudgement,
        evaluator: Evaluator,
        table: Table,
        seat: int,
        actions: list[str],
        scorer: Scorer,
        network: Value | None,
    ) -> None:
        super().__init__(judgement, evaluator, table, seat, actions)
        self._scorer = scorer
        self._network = network
        self._left = TimeLeft(evaluator.arrivals(table, table.active))
        self._point = _LOG_ODDS_A_POINT * self._left.scale
        self._slope = 0.25
        self._calm = False
        self._states: dict[int, float] = {}
        self._replies = 0
        """How many of the rival's activations a playout takes in, within the round."""
        self._worlds = 0
        self._last_key = b""
        self._near: float | None = None
        """In a long playout, the value where a short one would have stopped."""

    def deepen(self, scale: float) -> float:
        far = self.table.round > 0 and self.kind in _SEARCHED_FAR
        if far and scale >= _REPLY_SCALE:
            self._replies = len(self.table.cast) if scale >= _ROUND_SCALE else 1
            return _ROUND_COST if scale >= _ROUND_SCALE else _REPLY_COST
        # A Move that is bought and not yet walked was searched a moment ago.
        return 2.0 if self.kind != "act" or self.table.points_by_move else 1.0

    @property
    def max_playouts(self) -> int:
        if not self.table.round:
            return _SET_UP_PLAYOUTS
        if self._replies:
            return sys.maxsize
        if self._calm or self.active == NO_ONE:
            return _CALM_PLAYOUTS
        return self.playouts_for_chance()

    def broader(self, breadth: int) -> dict[Candidate, float]:
        table, actions = self.table, self.actions
        if len(actions) == 1:
            return {(actions[0],): 0.0}
        if self.kind in learned_choices.KINDS:
            return {(learned_choices.choose(self._scorer, table, self._left, self.seat, self.kind, actions),): 0.0}
        if not table.round:
            return self._ways_to_set_up()
        chance = _chance(sign_of(self.seat) * self._scorer.of_position(table, self.active, self.seat))
        self._slope = max(_MIN_SLOPE, chance * (1 - chance))
        found = self.searched(breadth)
        self._calm = self.kind == "act" and not self._may_roll(found)
        return dict.fromkeys(found, 0.0) if self.active == NO_ONE else found  # greedy is no guide between activations

    def worth(self, table: Table, seat: int) -> float:
        return sign_of(seat) * self._scorer.of_board(table, self.active, self.seat) / self._point

    def state(self, index: int, state: int) -> float | None:
        """Greedy judges the active character's, which may work at once, and Poisoned and a pack's, which come last."""
        if index == self.active or state >= states.POISONED:
            return None
        key, fighter = index * states.POISONED + state, self.trial.fighters[index]
        if key not in self._states:
            fresh, fading = fighter.fresh, fighter.fading
            if not fighter.has(state):
                fighter.impose(state)
            with_it = self.worth(self.trial, fighter.seat)
            fighter.fresh, fighter.fading = fresh & ~state, fading & ~state
            self._states[key] = with_it - self.worth(self.trial, fighter.seat)
            fighter.fresh, fighter.fading = fresh, fading
        return self._states[key]

    def work_out_stakes(self) -> list[float]:
        stakes, standing = [0.0] * len(self.table.fighters), self.worth(self.table, 0)
        for fighter in self.table.cast:
            lost = sign_of(fighter.seat) * (standing - self._without(fighter)) if fighter.in_arena() else 0.0
            stakes[fighter.index] = max(_MIN_STAKE, lost)
        return stakes

    def playout_action(self, world: Table, seat: int, actions: list[str]) -> str:
        if not self.table.round:
            return STOP if world.round else best_of(actions, self.judgement.rate(world, seat, actions, {}))
        if self._near is None:
            action = self._short_playout_action(world, seat, actions)
            if action != STOP or not self._is_long(world):
                return action
            self._near = self._of_leaf(world)
        if world.round != self.table.round or self._has_replied(world):
            return STOP
        return best_of(actions, self.judgement.rate(world, seat, actions, {}))

    def value(self, world: Table) -> float:
        value, near = self._of_leaf(world), self._near
        self._near = None
        return value if near is None else near + _LONG_EVERY * _FAR_SHARE * (value - near)

    def _short_playout_action(self, world: Table, seat: int, actions: list[str]) -> str:
        question = world.question_for(seat)
        if isinstance(question, rounds.ChooseOrder) and self.active == NO_ONE and self.kind == "window":
            return self._better_order(world, question)
        acts = isinstance(question, activation.Act) and seat == self.seat and world.active == self.active
        if acts and (world.holder != self.table.holder or world.teams[seat].bearer != self.table.teams[seat].bearer):
            # With a flag or the counter in new hands, the places are no longer worth what they were.
            return best_of(actions, self.judgement.rate(world, seat, actions, {}))
        return super().playout_action(world, seat, actions)

    def _better_order(self, world: Table, question: rounds.ChooseOrder) -> str:
        values = []
        for index in [question.subject, question.target]:
            world.active = index
            values.append(sign_of(question.seat) * self._scorer.of_board(world, NO_ONE, self.seat))
        world.active = NO_ONE
        return best_of([moves.FIRST, moves.SECOND], values)

    def _of_leaf(self, world: Table) -> float:
        log_odds = sign_of(self.seat) * self._log_odds(world)
        return ((1 - _STEADYING) * _chance(log_odds) / self._slope + _STEADYING * log_odds) / self._point

    def _log_odds(self, world: Table) -> float:
        """Seat 0's. A game that is won counts for more than any that only seems so."""
        if world.ending is not None:
            lead = world.teams[0].points - world.teams[1].points
            return sum(sign_of(winner) for winner in world.winners) * (_MAX_LOG_ODDS + 1) + 0.01 * lead
        finished = self.active if world.active == self.active and world.round == self.table.round else NO_ONE
        if self._network is None or finished != NO_ONE:
            log_odds = self._scorer.of_position(world, finished, self.seat)
        else:
            log_odds = sign_of(self.seat) * self._network.raw(world, self.seat)
        return max(-_MAX_LOG_ODDS, min(_MAX_LOG_ODDS, log_odds))

    def _without(self, victim: Fighter) -> float:
        """Seat 0's lead if it fell."""
        trial = copy_of(self.table)
        team = trial.teams[victim.seat]
        trial.teams[1 - victim.seat].points += scoring.frag_points(trial, victim)
        trial.teams[1 - victim.seat].frags += 1
        trial.fighters[victim.index].cell = dome.INFIRMARY
        team.bearer = NO_ONE if team.bearer == victim.index else team.bearer
        if trial.holder == victim.index:
            trial.holder, trial.counter = NO_ONE, victim.cell
        return self.worth(trial, 0)

    def _ways_to_set_up(self) -> dict[Candidate, float]:
        """A character goes where the value is highest. Other choices are played out to the first round."""
        table, actions = self.table, self.actions
        if self.kind == "enter":
            index = table.question_for(self.seat).subject
            return {(best_of(actions, [self.place(index, moves.CELL_OF[action]) for action in actions]),): 0.0}
        ratings = self.judgement.rate(table, self.seat, actions, {})
        if self.kind == "deploy" or self.kind == "deployer":
            return {(best_at_random(actions, ratings, table.chance),): 0.0}
        return {(action,): 0.0 for action in shortlist(by_choice(actions, ratings), _SET_UP_CANDIDATES)}

    def _may_roll(self, candidates: dict[Candidate, float]) -> bool:
        """Whether dice are likely to be thrown in the rest of the activation."""
        table = self.table
        fighter = table.fighters[self.active]
        for candidate in candidates:
            if moves.verb_of(candidate[0]) not in (moves.END, moves.MOVE, "walk"):
                return True
        for enemy in table.teams[1 - self.seat].fighters:
            if not enemy.in_arena():
                continue
            if fighter.range_to(enemy) == 1:
                return True
            for action in fighter.character.actions:
                spare = table.action_points - action.cost
                if spare >= 0 and fighter.range_to(enemy) <= action.farthest + table.walking_range(fighter, spare):
                    return True
        return False

    def _is_long(self, world: Table) -> bool:
        """The candidates are played out in one world after another, and each world has its own key."""
        if world.chance.key != self._last_key:
            self._worlds, self._last_key = self._worlds + 1, world.chance.key
        return self._replies > 0 and self._worlds % _LONG_EVERY == 1

    def _has_replied(self, world: Table) -> bool:
        """Whether a long playout has gone far enough. After a choice of order, both characters must have acted."""
        if catalog.QUESTIONS[type(world.stack[-1])] == "site":
            return True
        over = [0, 0]
        for index in world.activated[len(self.table.activated) :]:
            over[world.fighters[index].seat] += index != world.active
        return over[1 - self.seat] >= self._replies and (self.active != NO_ONE or over[self.seat] > 0)


def _chance(log_odds: float) -> float:
    return 1 / (1 + math.exp(-max(-30.0, log_odds)))
