"""How both seats play within a playout: by the value, as the search itself would without playouts.

Valuing an activation's hexes and planning it takes ten times as long as playing it. So both are kept by where the
characters stand, and the playouts that meet a position again only throw new dice.
"""

from typing import Final

from startable.engine.hooks.search import Candidate
from startable.games.aristeia.judgement import ability_value, activation_lines, direct_choices
from startable.games.aristeia.judgement.greedy import GreedyJudgement
from startable.games.aristeia.judgement.learned_value import Scorer
from startable.games.aristeia.judgement.prices import PricedAppraisal, Prices
from startable.games.aristeia.rules import dome, movement, moves
from startable.games.aristeia.rules.actions import read_action
from startable.games.aristeia.rules.pieces import NO_ONE
from startable.games.aristeia.rules.table import Table
from startable.games.aristeia.rules.teams import Fighter
from startable.kit.ratings import best_of

_MIN_GAIN: Final = 0.02
_TRIES: Final = 16
"""Enough for the planner to try all of the shortlisted hexes."""

Key = tuple[int, ...]


class PlayoutPolicy:
    """For the playouts of one decision of `seat`, at `table`, whose prices are `prices`."""

    def __init__(self, judgement: GreedyJudgement, scorer: Scorer, prices: Prices, table: Table, seat: int) -> None:
        self.plans_first = False
        """Whether the rest of the first activation is planned too, as the later ones are."""
        self._judgement = judgement
        self._scorer = scorer
        self._seat = seat
        self._first_prices = self._prices = prices
        self._first_setting = self._setting = _setting_of(table)
        self._known_prices: dict[Key, Prices] = {}
        self._known_lines: dict[Key, Candidate] = {}
        self._line: list[str] | None = None
        """What is left of the planned line, or None before one is planned with the present prices."""

    def end_playout(self) -> None:
        self._prices, self._setting, self._line = self._first_prices, self._first_setting, None

    def action(self, world: Table, seat: int, kind: str, actions: list[str]) -> str:
        if len(actions) == 1:
            return actions[0]
        if kind == "order":
            return direct_choices.order(self._scorer, world, seat, self._seat)
        if kind == "enter":
            return direct_choices.entry(self._scorer, world, seat, self._seat, actions)
        if kind == "window" or kind == "roll-window":
            # The rival's cards are a guess, and would only add noise.
            first = world.active == self._first_prices.active != NO_ONE
            if seat != self._seat or (kind == "window" and not first):
                return moves.SKIP
        if kind == "act":
            return self._act(world, world.fighters[world.active], actions)
        if world.active != self._prices.active or not world.round:
            return best_of(actions, self._judgement.rate(world, seat, actions, {}))
        if kind == "vault" and self._line and self._line[0] in actions:
            return self._line.pop(0)
        return best_of(actions, self._judgement.answers(self._appraise(world), seat, actions))

    def _appraise(self, world: Table) -> PricedAppraisal:
        return PricedAppraisal(world, self._judgement, self._prices)

    def _act(self, world: Table, fighter: Fighter, actions: list[str]) -> str:
        setting = _setting_of(world)
        if setting != self._setting:
            self._prices, self._setting, self._line = self._prices_at(world, fighter), setting, None
        if self._line is None and (self.plans_first or self._prices is not self._first_prices):
            self._line = list(self._line_at(world, fighter, actions))
        if self._line:
            action = self._line.pop(0)
            if action in actions:
                return action
            self._line = []
        return self._play_on(world, fighter, actions)

    def _prices_at(self, world: Table, fighter: Fighter) -> Prices:
        key = _key_of(world, fighter)
        prices = self._known_prices.get(key)
        if prices is None:
            prices = self._known_prices[key] = Prices(self._scorer, world, self._seat)
            prices.shortlisted = activation_lines.likely_hexes(self._judgement.appraise(world), fighter)
        return prices

    def _line_at(self, world: Table, fighter: Fighter, actions: list[str]) -> Candidate:
        key = _key_of(world, fighter)
        line = self._known_lines.get(key)
        if line is None:
            without_cards = [action for action in actions if not action.startswith("play ")]
            lines = activation_lines.rated_lines(self._appraise(world), without_cards, 1, _TRIES)
            line = self._known_lines[key] = best_of(list(lines), list(lines.values()))
        return line

    def _play_on(self, table: Table, fighter: Fighter, actions: list[str]) -> str:
        """Plays an activation on quickly: acts from here if that and a shorter walk beat the best walk."""
        appraisal, prices, points = self._appraise(table), self._prices, table.action_points
        reach = movement.Reach(table, fighter, table.walking_range(fighter, points))
        goal = self._best_place(fighter, reach, table.walking_range(fighter, points))
        best, best_value = moves.END, prices.place(fighter.index, goal)
        if goal != fighter.cell:
            best = moves.WALK[goal] if reach.steps[goal] <= table.movement_points() else moves.MOVE
        for action in actions:
            if action == moves.CAPTURE or action == moves.PICK_UP:
                return action
            if action in moves.CELL_OF or moves.verb_of(action) in moves.RESERVED:
                continue
            ability, target = read_action(table, fighter, action)
            if ability.vaults:  # the walk that follows is reckoned from here
                continue
            value = ability_value.of_action(appraisal, ability, fighter, target) - _MIN_GAIN
            if value > 0:
                after = self._best_place(fighter, reach, table.walking_range(fighter, points - ability.cost))
                if value + prices.place(fighter.index, after) > best_value:
                    best, best_value = action, value + prices.place(fighter.index, after)
        return best

    def _best_place(self, fighter: Fighter, reach: movement.Reach, farthest: int) -> int:
        best, best_value = fighter.cell, self._prices.place(fighter.index, fighter.cell) + _MIN_GAIN
        for cell in reach.cells:
            if reach.steps[cell] > farthest:
                break
            value = self._prices.destination(fighter, cell)
            if value > best_value:
                best, best_value = cell, value
        return best


def _setting_of(table: Table) -> tuple[int, int, int, int, int]:
    """Prices hold until another character is active, one falls, or a flag or the counter changes hands."""
    fallen = 0
    for fighter in table.cast:
        fallen += fighter.cell == dome.INFIRMARY
    return table.active, fallen, table.holder, table.teams[0].bearer, table.teams[1].bearer


def _key_of(table: Table, active: Fighter) -> Key:
    """Wounds are left out, since they seldom change where a character should go."""
    first, second = table.teams[0], table.teams[1]
    key = [fighter.cell for fighter in table.cast] + table.activated
    key += [table.action_points, table.movement_points(), active.fresh, active.fading, len(active.boons)]
    key += [table.holder, first.bearer, second.bearer, first.plan[table.turn - 1], second.plan[table.turn - 1]]
    return tuple(key)
