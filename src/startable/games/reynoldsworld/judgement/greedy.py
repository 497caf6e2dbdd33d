"""Rates each action of each kind of decision."""

from collections.abc import Mapping
from typing import Final

from cachetools import LRUCache

from startable.games.reynoldsworld.judgement.charts import Charts
from startable.games.reynoldsworld.judgement.lookout import Lookout
from startable.games.reynoldsworld.judgement.pilot import Pilot
from startable.games.reynoldsworld.judgement.prospects import EVENLY, Prospects
from startable.games.reynoldsworld.judgement.search import ITERATIONS, ReynoldsworldStudy
from startable.games.reynoldsworld.judgement.shipwright import Shipwright, rate_placements
from startable.games.reynoldsworld.judgement.voyages import NO_PLAN, Planners
from startable.games.reynoldsworld.rules import moves
from startable.games.reynoldsworld.rules.box import Box
from startable.games.reynoldsworld.rules.knowledge import boosting_to
from startable.games.reynoldsworld.rules.table import BUILD, DELIVER, LAUNCH, LOAD, NEVER, Sheet, Table

_POSITIONS_KEPT: Final = 16


class ReynoldsworldJudgement:
    def __init__(self, box: Box, launch_round: int = NEVER) -> None:
        """With `launch_round`, it builds for that round whether or not it is the best."""
        self._box = box
        self._launch_round = launch_round
        self._charts = Charts(box.space)
        self._shipwrights: LRUCache[tuple[int, ...], Shipwright] = LRUCache(_POSITIONS_KEPT)
        self._lookout: Lookout | None = None

    @property
    def iterations(self) -> int:
        return ITERATIONS

    def study(self, world: Table, seat: int, actions: list[str], wishes: Mapping[str, str]) -> ReynoldsworldStudy:
        if self._lookout is None:
            self._lookout = Lookout(self._box)
        return ReynoldsworldStudy(self._lookout, world, seat, actions, self._launch_round)

    def rate(self, world: Table, seat: int, actions: list[str], wishes: Mapping[str, str]) -> list[float]:
        sheet = world.sheets[seat]
        if world.phase == DELIVER:
            return [_rate_delivery(action) for action in actions]
        if boosting_to(world, seat) >= 0:
            return [float(sheet.ship.circles[moves.SQUARE_OF[action]]) for action in actions]
        shipwright = self._shipwright_for(world)
        planners = shipwright.planners
        if world.phase == BUILD:
            left = self._box.systems_a_round - sheet.placed
            design = shipwright.design(sheet.ship, left, self._launch_round)
            return rate_placements(design, sheet.ship, actions)
        if world.phase == LAUNCH:
            ready = shipwright.design(sheet.ship, 0, self._launch_round).launch == world.round
            return [float((action == moves.LAUNCH) == ready) for action in actions]
        if world.phase == LOAD:
            return _rate_loading(planners, world, sheet, actions)
        pilot = Pilot(planners, world, sheet)
        return [pilot.rate_stop() if a == moves.STOP else pilot.rate_flight(self._box.hex_of[a]) for a in actions]

    def _shipwright_for(self, table: Table) -> Shipwright:
        """The key is all that `Prospects` reads, so what is kept changes no rating."""
        key = tuple(table.supply_rates + table.first_rates + table.reached + [table.round])
        shipwright = self._shipwrights.get(key)
        if shipwright is None:
            planners = Planners(self._box, self._charts, Prospects(table))
            shipwright = self._shipwrights[key] = Shipwright(planners, table.round)
        return shipwright


def _rate_delivery(action: str) -> float:
    """The pilot chose this planet for the whole cargo."""
    return 1.0 if action == moves.UNLOAD_ALL else -1.0 if action == moves.FINISH_DELIVERY else 0.0


def _rate_loading(planners: Planners, table: Table, sheet: Sheet, actions: list[str]) -> list[float]:
    trip = Pilot(planners, table, sheet).next_trip()
    fill = moves.FILLS[EVENLY if trip is NO_PLAN else planners.prospects.best_fill(trip.planet, trip.arrival)]
    return [1.0 if action == fill else -1.0 if action == moves.DEPART else 0.0 for action in actions]
