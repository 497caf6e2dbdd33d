"""Rates each legal action for the greedy bot. The search's playouts follow the same ratings."""

import math
from collections.abc import Mapping
from typing import Final

from startable.games.void.judgement.costs import CostModel
from startable.games.void.judgement.race import Race
from startable.games.void.judgement.spending import SpendingPolicy
from startable.games.void.judgement.style import GREEDY, Style
from startable.games.void.rules import grid, moves
from startable.games.void.rules.box import DRAIN, PIT, Box, Kind, kind_of
from startable.games.void.rules.knowledge import focus_of, phase_of
from startable.games.void.rules.table import Table
from startable.kit.ratings import best_of

_OFF_ROUTE_RATING: Final = -30.0
"""The rating of a card laid where no route goes."""


class VoidJudgement:
    def __init__(self, box: Box, style: Style = GREEDY) -> None:
        self._box = box
        self.model = CostModel(box, style)
        self._values_in_hand = [_value_in_hand(kind, style) for kind in box.kinds]

    def best_action(self, table: Table, seat: int, actions: list[str]) -> str:
        """The first of the actions that `rate` puts highest."""
        if phase_of(table) == "act" and not table.awake(moves.LAY):
            return SpendingPolicy(self.model, table, seat, actions).next_action()
        return best_of(actions, self.rate(table, seat, actions, {}))

    def rate(self, world: Table, seat: int, actions: list[str], wishes: Mapping[str, str]) -> list[float]:
        phase = phase_of(world)
        if phase == "act":
            return self._rate_spending(world, seat, actions)
        if phase == "hazard":
            return [float(action == moves.IGNORE_HAZARD) for action in actions]
        race = Race(self.model, world, seat)
        if phase == "lay":
            return self._rate_cells(world, seat, race, actions)
        if phase == "hide":
            cells = [moves.MOVES[action].cell for action in actions]
            return [race.gain(cell, world.cards[cell], False) for cell in cells]
        cell = focus_of(world)
        if phase == "place":
            return [self.rate_card(world, race, cell, self._box.placements[action]) for action in actions]
        return [race.gain(cell, world.turned(cell, moves.MOVES[action].exits), True) for action in actions]

    def _rate_spending(self, table: Table, seat: int, actions: list[str]) -> list[float]:
        best = SpendingPolicy(self.model, table, seat, actions).next_action()
        if best == moves.END_ACTIONS and table.awake(moves.LAY):
            # Lay the extra card only when nothing else helps, because it may then reopen the route this turn.
            ratings = self._rate_cells(table, seat, Race(self.model, table, seat), actions)
            ratings[actions.index(moves.END_ACTIONS)] = 0.0
            return ratings
        ratings = [-1.0] * len(actions)
        for place, action in enumerate(actions):
            if action == best or action == moves.END_ACTIONS:
                ratings[place] = 1.0 if action == best else 0.0
        return ratings

    def _rate_cells(self, table: Table, seat: int, race: Race, actions: list[str]) -> list[float]:
        """Rates each action that picks a cell to lay in by the best card of the hand for it."""
        cards = table.cards_in_hand(seat)
        ratings = [_OFF_ROUTE_RATING] * len(actions)
        for place, action in enumerate(actions):
            move = moves.MOVES[action]
            if move.verb == moves.LAY and race.matters(move.cell):
                best = -math.inf
                for card in cards:
                    best = max(best, self.rate_card(table, race, move.cell, card))
                ratings[place] = best
        return ratings

    def rate_card(self, table: Table, race: Race, cell: int, card: int) -> float:
        return race.gain(cell, card, grid.has(table.face_up, cell)) - self._values_in_hand[kind_of(card)]


def _value_in_hand(kind: Kind, style: Style) -> float:
    if kind.effect == PIT or kind.effect == DRAIN:
        return style.keep_pit if kind.effect == PIT else style.keep_drain
    if kind.exits == grid.ALL_EXITS:
        return style.keep_open
    return style.keep_straight if kind.exits == grid.half_turn(kind.exits) else 0.0
