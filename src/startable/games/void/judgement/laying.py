"""What the policy expects of laying a card in a cell, in points of the chance to win an even game.

Energy and costs are in points. A change to a route counts most where it decides whether a player finishes next turn.
"""

import math
from typing import Final

from startable.engine.features import Row
from startable.games.void.judgement.costs import MEAN_ROLL, ONE_ENERGY
from startable.games.void.judgement.formula import Formula, Sum
from startable.games.void.judgement.race import Race, chance_to_afford, mean_after_roll
from startable.games.void.judgement.standing import sort_of
from startable.games.void.rules import grid
from startable.games.void.rules.box import kind_of
from startable.games.void.rules.table import Table

LAYING: Final = Formula(cases=2)
"""With two players, and with more. The first seven terms are in the order of `sort_of`."""
_SPEND: Final = LAYING.term("spends a pit", -6.66, -1.52)
LAYING.term("spends a drain", 0.76, 0.09)
LAYING.term("spends a refresh", 1.64, -2.44)
LAYING.term("spends an open card", 2.86, 1.29)
LAYING.term("spends a tee", 2.43, 1.7)
LAYING.term("spends a straight", -0.87, 0.16)
LAYING.term("spends a bend", -0.16, 0.71)
_BESIDE_CENTRE: Final = LAYING.term("beside the centre", 0.77, 0.68)
_SAVES_DOWN: Final = LAYING.term("own energy saved, face down", 1.1, 1.52)
_SAVES_UP: Final = LAYING.term("own energy saved, face up", 1.28, 0.78)
_COSTS: Final = LAYING.term("own energy lost", -1.03, -0.85)
_FINISH: Final = LAYING.term("own chance to finish gained", 23.15, 4.57)
_LATE_SAVING: Final = LAYING.term("own way cheaper, late in the race", 1.26, 1.07)
_OWN_SECRET: Final = LAYING.term("own way known", 0.09, 0.86)
_OVER_OWN: Final = LAYING.term("over its own hidden card", -1.94, -3.12)
_OVER_SURVEYED: Final = LAYING.term("over a surveyed card of its route", -3.14, -5.93)
_HARM_UP: Final = LAYING.term("root of a rival's energy lost, face up", 1.88, 1.44)
_HARM: Final = LAYING.term("a rival's energy lost", 1.39, 0.9)
_HARM_FAR: Final = LAYING.term("the same, for each step from the pawn", -0.63, -0.47)
_HARM_LATE: Final = LAYING.term("the same, when about to finish", 3.09, 1.06)
_HARM_CORNER: Final = LAYING.term("the same, at the corner", -0.44, -0.14)
_HELP: Final = LAYING.term("a rival's energy saved", -2.38, -1.68)
_STOPS_DOWN: Final = LAYING.term("a rival's chance to finish lost, face down", 41.48, 24.31)
_STOPS_UP: Final = LAYING.term("a rival's chance to finish lost, face up", 52.88, 30.71)
_STOPS_LATER: Final = LAYING.term("the same, if another plays first", 0.0, -21.54)
_BLUFF: Final = LAYING.term("a rival's way in doubt", 3.58, 2.51)
_LATE_BLUFF: Final = LAYING.term("the same, late in the race", -4.4, -1.6)
_UNDOES: Final = LAYING.term("over a rival's hidden card", 3.39, 2.45)
_UNDOES_LATE: Final = LAYING.term("the same, late in its race", 17.06, 4.36)

_HINDERING: Final = 1.3
"""Whole games show that to hinder a rival is worth this much more than the playouts' values make of it."""
_MAX_CHANGE: Final = 150
"""More than this to a route's cost makes no further difference."""
_NEAR: Final = 40.0
"""A cell that adds this much to a route has 1/e of the nearness of one on it."""
_TOO_FAR: Final = 250
"""One that adds this much means nothing to that player."""
_UNKNOWN_CARDS: Final = 3
"""The uncertainty of finishing is taken to be that of a route with so many."""


class _Stake:
    """What one cell means to one player's route."""

    def __init__(self, table: Table, race: Race, player: int, cell: int, slack: int) -> None:
        explorer, route = table.explorers[player], race.routes[player]
        self.player = player
        self.explorer = explorer
        self.route = route
        self.share = race.share(player)
        self.slack = slack
        """What it would add to the route to go by way of the cell."""
        self.nearness = math.exp(-max(0, slack) / _NEAR)
        self.detour = route.detour(cell, _MAX_CHANGE) if route.crosses(cell) else 0
        self.spare = mean_after_roll(explorer.energy, table.box.energy_cap) - route.cost / ONE_ENERGY
        self.finish = chance_to_afford(self.spare, _UNKNOWN_CARDS)
        """The chance to finish next turn."""
        self.late = chance_to_afford(self.spare + MEAN_ROLL, _UNKNOWN_CARDS + 2)
        """The chance to finish in two turns."""

    def finish_gained(self, change: float) -> float:
        return chance_to_afford(self.spare - change, _UNKNOWN_CARDS) - self.finish


class Site:
    """A cell in which a seat may lay a card."""

    def __init__(self, table: Table, race: Race, seat: int, cell: int) -> None:
        self._table = table
        self._seat = seat
        self._cell = cell
        self._face_up = grid.has(table.face_up, cell)
        self._weights = LAYING.columns[int(table.players > 2)]
        self._stakes: list[_Stake] = []
        for player, route in enumerate(race.routes):
            slack = route.slack(cell)
            if slack < _TOO_FAR:
                self._stakes.append(_Stake(table, race, player, cell, slack))
        spare = mean_after_roll(table.explorers[seat].energy, table.box.energy_cap)
        self._own_finish = chance_to_afford(spare - race.routes[seat].cost / ONE_ENERGY, _UNKNOWN_CARDS)

    def rate(self, card: int, row: Row | None = None) -> float:
        own, rivals, cell = Sum(self._weights, row), Sum(self._weights, row), self._cell
        own.add(_SPEND + sort_of(self._table.box.kinds[kind_of(card)]), 1.0)
        if grid.steps_to_centre(cell) == 1:
            own.add(_BESIDE_CENTRE, 1.0)
        for stake in self._stakes:
            route = stake.route
            through = route.cost_through(cell, route.cost_map.cost_at(cell, card, self._face_up)) - route.cost
            change = max(-_MAX_CHANGE, min(through, stake.detour)) / ONE_ENERGY
            if stake.player == self._seat:
                saving = max(-_MAX_CHANGE, min(_MAX_CHANGE, stake.slack - through)) / ONE_ENERGY
                own.add(_LATE_SAVING, saving * stake.nearness * stake.late)
                self._add_own(own, stake, change)
            else:
                self._add_rival(rivals, stake, change)
        return own.total + _HINDERING * rivals.total

    def _add_own(self, terms: Sum, stake: _Stake, change: float) -> None:
        if change < 0:
            terms.add(_SAVES_UP if self._face_up else _SAVES_DOWN, -change)
            terms.add(_FINISH, stake.finish_gained(change))
        else:
            terms.add(_COSTS, change)
        if not self._face_up:
            terms.add(_OWN_SECRET, stake.nearness)
        if grid.has(stake.explorer.laid, self._cell):
            terms.add(_OVER_OWN, 1.0)
        elif grid.has(stake.explorer.surveyed & stake.route.cell_set, self._cell):
            terms.add(_OVER_SURVEYED, 1.0)

    def _add_rival(self, terms: Sum, stake: _Stake, change: float) -> None:
        share, rival = stake.share, stake.explorer
        if change > 0:
            if self._face_up:
                terms.add(_HARM_UP, share * math.sqrt(change))
            terms.add(_HARM, share * change)
            terms.add(_HARM_FAR, share * change * rival.steps_to(self._cell))
            terms.add(_HARM_LATE, share * change * self._own_finish)
            if rival.cell == grid.OUTSIDE and self._cell == rival.corner:
                terms.add(_HARM_CORNER, share * change)
            stopped = -stake.finish_gained(change)
            terms.add(_STOPS_UP if self._face_up else _STOPS_DOWN, stopped)
            if stake.player != (self._seat + 1) % self._table.players:
                terms.add(_STOPS_LATER, stopped)
        else:
            terms.add(_HELP, share * -change)
        if not self._face_up:
            terms.add(_BLUFF, share * stake.nearness)
            terms.add(_LATE_BLUFF, stake.nearness * stake.late)
        if grid.has(rival.laid, self._cell):
            terms.add(_UNDOES, share * stake.nearness)
            terms.add(_UNDOES_LATE, stake.nearness * stake.late)
