"""Guides the search. A playout runs to the end of the activation, and `position_value` values its end."""

import sys
from typing import Final

from startable.engine.hooks.search import STOP, Candidate
from startable.games.aristeia.judgement import ability_value, ground_value
from startable.games.aristeia.judgement.activation_plan import Planner
from startable.games.aristeia.judgement.appraisal import Appraisal
from startable.games.aristeia.judgement.greedy import GreedyJudgement
from startable.games.aristeia.judgement.position_value import Evaluator
from startable.games.aristeia.rules import catalog, dome, movement, moves
from startable.games.aristeia.rules.actions import read_action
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


def copy_of(table: Table) -> Table:
    other = table.copy_pieces(table.chance)
    other.stack.extend(table.stack)
    return other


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

    def state(self, fighter: Fighter, state: int) -> float:
        worth = self._lookahead.state(fighter.index, state)
        return super().state(fighter, state) if worth is None else worth


class AristeiaLookahead:
    def __init__(
        self, judgement: GreedyJudgement, evaluator: Evaluator, table: Table, seat: int, actions: list[str]
    ) -> None:
        self.judgement = judgement
        self.evaluator = evaluator
        self.table = table
        self.seat = seat
        self.actions = actions
        self.active = table.active
        self.kind = catalog.QUESTIONS[type(table.question_for(seat))]
        self._places: list[list[float | None] | None] = [None] * len(table.fighters)
        self.stakes: list[float] = []
        self.trial = table if len(actions) == 1 else copy_of(table)
        """For trying out one change at a time. The planner moves pieces on `table` while it asks for values."""

    @property
    def candidates(self) -> dict[Candidate, float]:
        return self.broader(1)

    @property
    def max_playouts(self) -> int:
        return self.playouts_for_chance()

    def playouts_for_chance(self) -> int:
        sure = self.kind != "act" and (self.table.roll.done or self.table.roll.thrown)
        return _LOW_CHANCE_PLAYOUTS if sure else sys.maxsize

    def broader(self, breadth: int) -> dict[Candidate, float]:
        table, actions = self.table, self.actions
        if len(actions) == 1 or self.kind in _LEFT_TO_GREEDY or not table.round:
            return {(best_at_random(actions, self.judgement.rate(table, self.seat, actions, {}), table.chance),): 0.0}
        return self.searched(breadth)

    def searched(self, breadth: int) -> dict[Candidate, float]:
        """The best actions by this position's own value, with their priors."""
        self.stakes = self.work_out_stakes()
        if self.kind == "act":
            return self._ways_to_act(self.actions, breadth)
        ratings = self.judgement.answers(_SearchAppraisal(self.table, self), self.seat, self.actions)
        answers, best = shortlist(by_choice(self.actions, ratings), _MAX_CANDIDATES * breadth), max(ratings)
        return {(action,): _HEAD_START * (rating == best) for action, rating in answers.items()}

    def worth(self, table: Table, seat: int) -> float:
        """The seat's lead in points, were the activation over."""
        return self.evaluator.value(table, seat, self.active)

    def work_out_stakes(self) -> list[float]:
        """What each character's fall would give its rival."""
        return self.evaluator.stakes(self.table, self.active)

    def place(self, index: int, cell: int) -> float:
        """What the position would be worth to that character's team, were it to stand on `cell`."""
        known = self._places[index]
        if known is None:
            known = self._places[index] = [None] * (dome.CELLS + len(dome.OFF_BOARD))
        value = known[cell]
        if value is None:
            fighter = self.trial.fighters[index]
            start, fighter.cell = fighter.cell, cell
            worth = self.worth(self.trial, fighter.seat)
            fighter.cell = start
            value = known[cell] = worth + ground_value.of_entering(self.trial, fighter, cell)
        return value

    def state(self, index: int, state: int) -> float | None:
        """What that State is worth to the character's team, or None to leave it to greedy."""
        return None

    def playout_action(self, world: Table, seat: int, actions: list[str]) -> str:
        kind = catalog.QUESTIONS[type(world.question_for(seat))]
        if world.active != self.active or kind == "plan" or kind == "site" or kind == "order":
            return STOP
        if kind == "act":
            return self._play_on(world, world.fighters[world.active], actions) if seat == self.seat else STOP
        if len(actions) == 1:
            return actions[0]
        if seat != self.seat and (kind == "roll-window" or kind == "window"):
            return moves.SKIP  # the rival's cards are a guess, and would only add noise
        return best_of(actions, self.judgement.answers(_SearchAppraisal(world, self), seat, actions))

    def value(self, world: Table) -> float:
        same_round = world.round == self.table.round
        return self.evaluator.value(world, self.seat, self.active if same_round else NO_ONE)

    def _ways_to_act(self, actions: list[str], breadth: int) -> dict[Candidate, float]:
        table = self.table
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
