"""Rates each action of each kind of decision."""

from collections.abc import Mapping
from typing import Final

from cachetools import LRUCache

from startable.engine.hooks.search import SearchGuide
from startable.engine.hooks.value import Value
from startable.games.reynoldsworld.judgement.greedy_design import ShipDesigner, rate_placements
from startable.games.reynoldsworld.judgement.greedy_flight import FlightRater
from startable.games.reynoldsworld.judgement.greedy_prices import COLONISTS, EVENLY, ExpectedPrices, race_begins
from startable.games.reynoldsworld.judgement.greedy_trips import NO_PLAN, Plan, PlannerCache, Timetables
from startable.games.reynoldsworld.judgement.search import ITERATIONS
from startable.games.reynoldsworld.judgement.search_forecaster import Forecaster
from startable.games.reynoldsworld.judgement.search_race import RaceLookahead
from startable.games.reynoldsworld.judgement.search_solo import SoloLookahead
from startable.games.reynoldsworld.rules import hull, moves
from startable.games.reynoldsworld.rules.box import Box
from startable.games.reynoldsworld.rules.knowledge import boosting_to
from startable.games.reynoldsworld.rules.ship import Ship
from startable.games.reynoldsworld.rules.table import BUILD, DELIVER, HOLDS_TO_FOUND, LAUNCH, LOAD, NEVER, Sheet, Table

_CACHE_SIZE: Final = 16


class ReynoldsworldJudgement:
    def __init__(self, box: Box, launch_round: int = NEVER) -> None:
        """With `launch_round`, it builds for that round whether or not it is the best."""
        self.iterations = ITERATIONS
        self._box = box
        self._launch_round = launch_round
        self._timetables = Timetables(box)
        self._designers: LRUCache[tuple[int, ...], ShipDesigner] = LRUCache(_CACHE_SIZE)
        self._forecaster: Forecaster | None = None

    def lookahead(
        self, world: Table, seat: int, actions: list[str], wishes: Mapping[str, str]
    ) -> SoloLookahead | RaceLookahead:
        if world.players == 1:
            return SoloLookahead(self._shared_forecaster(), world, seat, actions, self._launch_round)
        return RaceLookahead(self._shared_forecaster(), world, seat, actions, self._launch_round)

    def guided_by(self, value: Value) -> SearchGuide:
        """The plain guide. Playouts reach the end so soon that stopping them at a value plays no better."""
        return self

    def _shared_forecaster(self) -> Forecaster:
        if self._forecaster is None:
            self._forecaster = Forecaster(self._box)
        return self._forecaster

    def rate(self, world: Table, seat: int, actions: list[str], wishes: Mapping[str, str]) -> list[float]:
        sheet = world.sheets[seat]
        if world.phase == DELIVER:
            return [_rate_delivery(action) for action in actions]
        if boosting_to(world, seat) >= 0:
            return [float(sheet.ship.circles[moves.SQUARE_OF[action]]) for action in actions]
        designer = self._designer_for(world)
        planners = designer.planners
        if world.phase == BUILD:
            left = self._box.systems_a_round - sheet.placed
            design = designer.design(sheet.ship, world.round, left, self._launch_round)
            return rate_placements(design, sheet.ship, actions)
        if world.phase == LAUNCH:
            ready = designer.design(sheet.ship, world.round, 0, self._launch_round).launch == world.round
            return [float((action == moves.LAUNCH) == ready) for action in actions]
        if world.phase == LOAD:
            return _rate_loading(planners, world, sheet, actions)
        rater = FlightRater(planners, world, sheet)
        return [rater.rate_stop() if a == moves.STOP else rater.rate_flight(self._box.hex_of[a]) for a in actions]

    def _designer_for(self, table: Table) -> ShipDesigner:
        """The position's cached designer. The key is all that `ExpectedPrices` reads, so it changes no rating."""
        key = tuple(table.supply_rates + table.first_rates + table.founded + [race_begins(table)])
        designer = self._designers.get(key)
        if designer is None:
            planners = PlannerCache(self._timetables, ExpectedPrices(table))
            designer = self._designers[key] = ShipDesigner(planners)
        return designer


def _rate_delivery(action: str) -> float:
    """Prefers to unload everything, because the planet was chosen for the whole cargo."""
    return 1.0 if action == moves.UNLOAD_ALL else -1.0 if action == moves.FINISH_DELIVERY else 0.0


def _rate_loading(planners: PlannerCache, table: Table, sheet: Sheet, actions: list[str]) -> list[float]:
    trip = FlightRater(planners, table, sheet).next_trip()
    wanted = moves.FILL_EVENLY if trip is NO_PLAN else _next_load(planners.prices, sheet.ship, trip)
    return [1.0 if action == wanted else -1.0 if action == moves.DEPART else 0.0 for action in actions]


def _next_load(prices: ExpectedPrices, ship: Ship, trip: Plan) -> str:
    """The best fill. For the First Colony, the lowest hold first takes the cargo that the ship might arrive without."""
    planet, arrival, holds = trip.planet, trip.arrival, hull.each(ship.empty_holds())
    fill = prices.best_fill(planet, arrival)
    cost = 2 * (prices.for_one_hold(planet, arrival, fill) - prices.for_one_hold(planet, arrival, EVENLY))
    if len(holds) >= HOLDS_TO_FOUND and prices.first_colony(arrival) > cost:
        if fill != COLONISTS and not ship.colonists:
            return moves.LOAD_COLONISTS[holds[0]]
        if fill == COLONISTS and not ship.supplies:
            return moves.LOAD_SUPPLIES[holds[0]]
    return moves.FILLS[fill]
