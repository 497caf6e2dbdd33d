"""Playouts among rivals. Every seat builds and flies as this bot would, and a playout is worth its chance of a win."""

import math
from typing import Final

from startable.engine.chance import DEAL
from startable.games.reynoldsworld.judgement.search import ReynoldsworldLookahead
from startable.games.reynoldsworld.judgement.search_design import Blueprint
from startable.games.reynoldsworld.judgement.search_forecaster import Forecaster
from startable.games.reynoldsworld.judgement.search_pilot import Pilot
from startable.games.reynoldsworld.rules.knowledge import known_sheet, play_phase, restart_phase
from startable.games.reynoldsworld.rules.table import BUILD, NEVER, Table

_WIN: Final = 40.0
"""A win, in the points of the priors. In a close game a point is worth about one win in 40."""
_NARROW_LEAD: Final = 4.0
"""A lead of so many points counts as odds of e to 1, which takes noise out of the playouts."""
_LEAD_WEIGHT: Final = 0.1
"""So that the bot still plays for points in a game that is as good as won or lost."""
_BLUEPRINT_SPREAD: Final = 3.0
"""A rival is e times less likely to build a ship whose estimate is so many points lower."""
_LOTS: Final = 1000


class RaceLookahead(ReynoldsworldLookahead):
    def __init__(self, forecaster: Forecaster, table: Table, seat: int, actions: list[str], launch_round: int) -> None:
        super().__init__(forecaster, table, seat, actions, launch_round)
        self._forecaster = forecaster
        self._pilots = {seat: self.pilot}
        """A rival's is made when it is first needed, since most decisions have no playouts."""

    def deepen(self, scale: float) -> float:
        """A playout counts as an iteration for each ship that flies in it."""
        return float(self._table.players)

    def adjust_secrets(self, world: Table) -> None:
        """Draws each rival's blueprint, and has its pilot make the choices that resampling has made at random."""
        for rival, shown in enumerate(world.shown):
            if rival != self._seat:
                pilot = self._pilot(rival)
                _draw_first(pilot.blueprints, world)
                if shown is not None and not world.lanes[rival]:
                    restart_phase(world, rival, shown)
                    play_phase(world, rival, pilot.action)

    def playout_action(self, world: Table, seat: int, actions: list[str]) -> str:
        return self._pilot(seat).action(world, seat, actions)

    def value(self, world: Table) -> float:
        scores = [world.score(sheet) for sheet in world.sheets]
        own, best = scores[self._seat], max(scores)
        shares = [math.exp((score - best) / _NARROW_LEAD) for score in scores]
        scores.pop(self._seat)
        return _WIN * shares[self._seat] / sum(shares, 0.0) + _LEAD_WEIGHT * (own - max(scores))

    def _pilot(self, seat: int) -> Pilot:
        pilot = self._pilots.get(seat)
        if pilot is None:
            table = self._table
            forecast, designer = self._forecaster.forecast(table, seat)
            sheet = known_sheet(table, seat, self._seat)
            left = table.box.systems_a_round if table.phase == BUILD else 0
            pilot = self._pilots[seat] = Pilot(forecast, [])
            if not sheet.launched():
                pilot.blueprints = designer.contenders(table, sheet.ship, left, NEVER, 0)
        return pilot


def _draw_first(blueprints: list[Blueprint], table: Table) -> None:
    """Puts one blueprint first, by a lot that favours the best."""
    if len(blueprints) > 1:
        # Adding Gumbel noise and taking the largest draws each in proportion to exp(worth / spread).
        noise = [-math.log(-math.log((table.chance.roll(DEAL, _LOTS) - 0.5) / _LOTS)) for _ in blueprints]
        keys = [blueprint.worth + _BLUEPRINT_SPREAD * noise[index] for index, blueprint in enumerate(blueprints)]
        blueprints.insert(0, blueprints.pop(keys.index(max(keys))))
