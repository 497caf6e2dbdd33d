"""Guides the search. A playout runs to the end of the activation, and `position_value` values its end."""

import sys
from collections.abc import Mapping
from typing import Final

from startable.engine.hooks.search import STOP, Candidate
from startable.games.aristeia.judgement import ability_value, ground_value
from startable.games.aristeia.judgement.activation_plan import Planner
from startable.games.aristeia.judgement.appraisal import Appraisal
from startable.games.aristeia.judgement.greedy import GreedyJudgement
from startable.games.aristeia.judgement.position_value import Evaluator
from startable.games.aristeia.rules import catalog, movement, moves
from startable.games.aristeia.rules.actions import read_action
from startable.games.aristeia.rules.box import Box
from startable.games.aristeia.rules.pieces import NO_ONE
from startable.games.aristeia.rules.table import Table
from startable.games.aristeia.rules.teams import Fighter
from startable.kit.ratings import best_at_random, best_of, by_choice, shortlist

ITERATIONS: Final = 192

_LEFT_TO_GREEDY: Final[list[str]] = ["plan", "order", "window", "discard", "forced-discard", "recover"]
"""Left to greedy, like all before the first round, because they pay off only after a playout has ended."""
_PRIOR_PLAYOUTS: Final = 5.0
"""How many playouts the planner's own ratings count for."""
_HEAD_START: Final = 0.15
"""The head start of the best-rated answer to any other question."""
_MAX_WALKS: Final = 4
_MAX_CANDIDATES: Final = 8
_MAX_DEFICIT: Final = 1.0
"""A line rated this much below the best gets no playout."""
_MIN_GAIN: Final = 0.02
_LOW_CHANCE_PLAYOUTS: Final = 6
"""Playouts for a choice after which little is left to chance."""


class AristeiaJudgement(GreedyJudgement):
    """Adds what the search bot needs to the greedy bot's ratings."""

    def __init__(self, box: Box) -> None:
        super().__init__(box)
        self.evaluator = Evaluator(self.distances, self.odds_cache, box)

    @property
    def iterations(self) -> int:
        return ITERATIONS

    def lookahead(self, world: Table, seat: int, actions: list[str], wishes: Mapping[str, str]) -> "AristeiaLookahead":
        return AristeiaLookahead(self, world, seat, actions)


class JudgementByScenario:
    """For games whose scenario is drawn by lot. It hands each table to the judgement of its scenario."""

    def __init__(self, judgements: dict[str, AristeiaJudgement]) -> None:
        self._judgements = judgements

    @property
    def iterations(self) -> int:
        return ITERATIONS

    def rate(self, world: Table, seat: int, actions: list[str], wishes: Mapping[str, str]) -> list[float]:
        return self._judgements[world.scenario.id].rate(world, seat, actions, wishes)

    def lookahead(self, world: Table, seat: int, actions: list[str], wishes: Mapping[str, str]) -> "AristeiaLookahead":
        return self._judgements[world.scenario.id].lookahead(world, seat, actions, wishes)


class _SearchAppraisal(Appraisal):
    """Prices falls, and the active character's places, by the value of the position that is being searched."""

    def __init__(self, table: Table, lookahead: "AristeiaLookahead") -> None:
        super().__init__(table, lookahead.judgement.distances, lookahead.judgement.odds_cache)
        self._lookahead = lookahead

    def place(self, fighter: Fighter, cell: int) -> float:
        return self._lookahead.place(fighter.index, cell)

    def shift(self, seat: int, fighter: Fighter, cell: int) -> float:
        gain = self.place(fighter, cell) - self.place(fighter, fighter.cell)
        return gain if fighter.seat == seat else -gain

    def fall(self, victim: Fighter) -> float:
        return self._lookahead.stakes[victim.index]


class AristeiaLookahead:
    def __init__(self, judgement: AristeiaJudgement, table: Table, seat: int, actions: list[str]) -> None:
        self.judgement = judgement
        self._table = table
        self._seat = seat
        self._active = table.active
        self._places: list[dict[int, float]] = [{} for _ in table.fighters]
        self._actions = actions
        self._kind = catalog.QUESTIONS[type(table.question_for(seat))]
        self._left_to_greedy = len(actions) == 1 or self._kind in _LEFT_TO_GREEDY or not table.round
        self.stakes: list[float] = [] if self._left_to_greedy else judgement.evaluator.stakes(table, table.active)
        sure = self._kind != "act" and (table.roll.done or table.roll.thrown)
        self.max_playouts = _LOW_CHANCE_PLAYOUTS if sure else sys.maxsize
        self.candidates = self.broader(1)

    def broader(self, breadth: int) -> dict[Candidate, float]:
        table, actions = self._table, self._actions
        if self._left_to_greedy:
            return {(best_at_random(actions, self.judgement.rate(table, self._seat, actions, {}), table.chance),): 0.0}
        if self._kind == "act":
            return self._ways_to_act(actions, breadth)
        ratings = self.judgement.answers(_SearchAppraisal(table, self), self._seat, actions)
        answers = shortlist(by_choice(actions, ratings), _MAX_CANDIDATES * breadth)
        return {(action,): _HEAD_START * (rating == max(ratings)) for action, rating in answers.items()}

    def place(self, index: int, cell: int) -> float:
        """What the position would be worth to that character's team, were it to stand on `cell`."""
        value = self._places[index].get(cell)
        if value is None:
            fighter = self._table.fighters[index]
            start, fighter.cell = fighter.cell, cell
            value = self.judgement.evaluator.value(self._table, fighter.seat, self._active)
            fighter.cell = start
            value = self._places[index][cell] = value + ground_value.of_entering(self._table, fighter, cell)
        return value

    def playout_action(self, world: Table, seat: int, actions: list[str]) -> str:
        kind = catalog.QUESTIONS[type(world.question_for(seat))]
        if world.active != self._active or kind == "plan" or kind == "site" or kind == "order":
            return STOP
        if kind == "act":
            return self._play_on(world, world.fighters[world.active], actions) if seat == self._seat else STOP
        if len(actions) == 1:
            return actions[0]
        if seat != self._seat and (kind == "roll-window" or kind == "window"):
            return moves.SKIP  # the rival's cards are a guess, and would only add noise
        return best_of(actions, self.judgement.answers(_SearchAppraisal(world, self), seat, actions))

    def value(self, world: Table) -> float:
        same_round = world.round == self._table.round
        return self.judgement.evaluator.value(world, self._seat, self._active if same_round else NO_ONE)

    def _ways_to_act(self, actions: list[str], breadth: int) -> dict[Candidate, float]:
        table = self._table
        fighter = table.fighters[table.active]
        planner = Planner(_SearchAppraisal(table, self), fighter, table.action_points, table.movement_points())
        ratings = planner.rate(actions)
        found: dict[Candidate, float] = {}
        for action, rating in zip(actions, ratings, strict=True):
            if moves.verb_of(action) not in ("walk", moves.MOVE):
                found[(action,)] = rating
        for rating, cell in sorted(planner.trips, reverse=True)[: _MAX_WALKS * breadth]:
            buys = -((table.movement_points() - planner.reach.steps[cell]) // max(1, fighter.speed()))
            found[(*[moves.MOVE] * max(0, buys), moves.WALK[cell])] = rating
        for rating, line in planner.vaults:
            found.pop(line[:1], None)
            found[line] = rating
        best, candidates = max(found.values()), shortlist(found, _MAX_CANDIDATES * breadth)
        return {
            candidate: _PRIOR_PLAYOUTS * (rating - best)
            for candidate, rating in candidates.items()
            if rating > best - _MAX_DEFICIT
        }

    def _play_on(self, table: Table, fighter: Fighter, actions: list[str]) -> str:
        """Plays an activation on quickly: acts from here if that and a shorter walk beat the best walk."""
        appraisal, points = _SearchAppraisal(table, self), table.action_points
        reach = movement.Reach(table, fighter, table.walking_range(fighter, points))
        goal = self._best_place(fighter, reach, table.walking_range(fighter, points))
        best, best_value = moves.END, self.place(fighter.index, goal)
        if goal != fighter.cell:
            best = moves.WALK[goal] if reach.steps[goal] <= table.movement_points() else moves.MOVE
        for action in actions:
            if action == moves.CAPTURE or action == moves.PICK_UP:
                return action
            if moves.verb_of(action) in moves.RESERVED:
                continue
            ability, target = read_action(table, fighter, action)
            if ability.vaults:  # the walk that follows is reckoned from here
                continue
            value = ability_value.of_action(appraisal, ability, fighter, target) - _MIN_GAIN
            if value > 0:
                after = self._best_place(fighter, reach, table.walking_range(fighter, points - ability.cost))
                if value + self.place(fighter.index, after) > best_value:
                    best, best_value = action, value + self.place(fighter.index, after)
        return best

    def _best_place(self, fighter: Fighter, reach: movement.Reach, farthest: int) -> int:
        best, best_value = fighter.cell, self.place(fighter.index, fighter.cell) + _MIN_GAIN
        for cell in reach.cells:
            if reach.steps[cell] > farthest:
                break
            value = self.place(fighter.index, cell)
            if value > best_value:
                best, best_value = cell, value
        return best
