"""Rates each legal action for the greedy bot."""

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

_OFF_ROUTE_RATING: Final = -30.0
"""The rating of a card laid where no route goes."""
_WORTH_KEEPING: Final = 6.0
"""The value of keeping a pit in hand, or a harmless card with four exits."""


class VoidJudgement:
    def __init__(self, box: Box, style: Style = GREEDY) -> None:
        self._box = box
        self.model = CostModel(box, style)
        self._values_in_hand = [_value_in_hand(kind) for kind in box.kinds]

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
            return [self._rate_card(world, race, cell, self._box.placements[action]) for action in actions]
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
                    best = max(best, self._rate_card(table, race, move.cell, card))
                ratings[place] = best
        return ratings

    def _rate_card(self, table: Table, race: Race, cell: int, card: int) -> float:
        return race.gain(cell, card, grid.has(table.face_up, cell)) - self._values_in_hand[kind_of(card)]


def _value_in_hand(kind: Kind) -> float:
    return _WORTH_KEEPING if kind.effect == PIT or (kind.exits == grid.ALL_EXITS and kind.effect != DRAIN) else 0.0
