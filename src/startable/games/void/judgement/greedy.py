"""Rates each action of each kind of decision."""

from collections.abc import Mapping
from typing import Final

from startable.games.void.judgement.chart import Prices
from startable.games.void.judgement.race import Race
from startable.games.void.judgement.search import ITERATIONS, VoidStudy
from startable.games.void.judgement.spending import Spender
from startable.games.void.rules import grid, moves
from startable.games.void.rules.box import DRAIN, PIT, Box, Kind, card_of, kind_of
from startable.games.void.rules.knowledge import focus_of, phase_of
from startable.games.void.rules.table import Table

_POINTLESS: Final = -30.0
"""The rating of a card laid where no route goes."""
_WORTH_KEEPING: Final = 6.0
"""A pit stops anyone and an open crossing serves any route, so each is worth more held than wasted."""


class VoidJudgement:
    def __init__(self, box: Box) -> None:
        self._box = box
        self.prices = Prices(box)

    @property
    def iterations(self) -> int:
        return ITERATIONS

    def study(self, world: Table, seat: int, actions: list[str], wishes: Mapping[str, str]) -> VoidStudy:
        return VoidStudy(self, world, seat, actions)

    def rate(self, world: Table, seat: int, actions: list[str], wishes: Mapping[str, str]) -> list[float]:
        phase = phase_of(world)
        if phase == "act":
            return self._rate_spending(world, seat, actions)
        if phase == "hazard":
            return [float(action == moves.IGNORE_HAZARD) for action in actions]
        race = Race(self.prices, world, seat)
        if phase == "lay":
            return [self._rate_cell(world, seat, race, moves.MOVES[action].cell) for action in actions]
        if phase == "hide":
            cells = [moves.MOVES[action].cell for action in actions]
            return [race.gain(cell, world.cards[cell], False) for cell in cells]
        cell = focus_of(world)
        if phase == "place":
            return [self.rate_card(world, race, cell, self._box.placements[action]) for action in actions]
        kind = kind_of(world.cards[cell])
        return [race.gain(cell, card_of(kind, moves.MOVES[action].exits), True) for action in actions]

    def _rate_spending(self, table: Table, seat: int, actions: list[str]) -> list[float]:
        best = Spender(self.prices, table, seat, actions).next_action()
        if best == moves.END_ACTIONS and table.awake(moves.LAY):
            # The extra card goes down once nothing else helps, when it may reopen the way this turn.
            race = Race(self.prices, table, seat)
            ratings: list[float] = []
            for action in actions:
                move = moves.MOVES[action]
                lays = move.verb == moves.LAY
                ratings.append(self._rate_cell(table, seat, race, move.cell) if lays else _POINTLESS)
            ratings[actions.index(moves.END_ACTIONS)] = 0.0
            return ratings
        return [1.0 if action == best else 0.0 if action == moves.END_ACTIONS else -1.0 for action in actions]

    def _rate_cell(self, table: Table, seat: int, race: Race, cell: int) -> float:
        if not race.matters(cell):
            return _POINTLESS
        ratings: list[float] = []
        for kind in set(table.explorers[seat].hand):
            for exits in self._box.kinds[kind].orientations:
                ratings.append(self.rate_card(table, race, cell, card_of(kind, exits)))
        return max(ratings)

    def rate_card(self, table: Table, race: Race, cell: int, card: int) -> float:
        return race.gain(cell, card, grid.has(table.face_up, cell)) - _keeping(self._box.kinds[kind_of(card)])


def _keeping(kind: Kind) -> float:
    versatile = kind.effect == PIT or (kind.exits == grid.ALL_EXITS and kind.effect != DRAIN)
    return _WORTH_KEEPING if versatile else 0.0
