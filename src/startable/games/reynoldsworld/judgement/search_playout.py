"""Chooses a playout's actions after the candidate that is being tried, and values the result."""

from startable.engine.hooks.search import STOP
from startable.games.reynoldsworld.judgement.search_boosts import overload_order
from startable.games.reynoldsworld.judgement.search_cargo import load_for
from startable.games.reynoldsworld.judgement.search_design import Blueprint, actions_to_build
from startable.games.reynoldsworld.judgement.search_estimates import estimator_for
from startable.games.reynoldsworld.judgement.search_flight import actions_to_fly, flights
from startable.games.reynoldsworld.judgement.search_futures import NO_FUTURE, Forecast
from startable.games.reynoldsworld.rules import moves
from startable.games.reynoldsworld.rules.knowledge import boosting_to
from startable.games.reynoldsworld.rules.table import BUILD, DELIVER, LAUNCH, LOAD, Sheet, Table


class PlayoutPolicy:
    """Plays the playouts of one decision. The seat follows its best estimated course, chosen anew every round."""

    def __init__(self, forecast: Forecast, table: Table, seat: int) -> None:
        self.blueprints: list[Blueprint] = []
        """Building follows the first of these that the ship can still become."""
        self._forecast = forecast
        self._seat = seat
        self._began = table.round
        # The rest belongs to the playout that is under way.
        self._playout = table
        self._round = table.round
        self._script: list[str] = []
        """The seat's next actions in this round, the last first."""
        self._last_trip_worth = 0.0

    def playout_action(self, world: Table, seat: int, actions: list[str]) -> str:
        if seat != self._seat:
            return _stay_put(world, actions)
        self._catch_up(world)
        if not self._script or self._script[-1] not in actions:
            self._script = self._plan(world, world.sheets[seat], actions)[::-1]
        return self._script.pop()

    def value(self, world: Table) -> float:
        return world.score(world.sheets[self._seat]) + (self._last_trip_worth if world is self._playout else 0.0)

    def _catch_up(self, table: Table) -> None:
        if table is not self._playout:
            self._playout, self._round, self._script, self._last_trip_worth = table, self._began, [], 0.0
        while self._round < table.round:
            if table.players > 1:
                self._forecast.rivals.draw(table, self._round)
            self._round += 1
            self._script = []

    def _plan(self, table: Table, sheet: Sheet, actions: list[str]) -> list[str]:
        if table.phase == DELIVER:
            return [moves.UNLOAD_ALL if moves.UNLOAD_ALL in actions else moves.FINISH_DELIVERY]
        if table.phase == LOAD:
            return self._load(table, sheet)
        if table.phase in (BUILD, LAUNCH):
            return self._build(table, sheet, actions)
        if boosting_to(table, self._seat) >= 0:
            return [moves.OVERLOAD[overload_order(table.box, sheet.ship)[0]]]
        if sheet.flown:  # an impact has upset the plan
            candidates = flights(self._forecast, table, sheet)
            return list(max(candidates, key=candidates.__getitem__))
        estimator = estimator_for(self._forecast, table, sheet, sheet.ship)
        # A leg counts a shared impact for its first round, and this one has already struck.
        leg = estimator.best_course(sheet.cell(), table.round - 1, -1.0).leg
        return [STOP] if leg is None else actions_to_fly(table, sheet, estimator.first_move(leg))

    def _load(self, table: Table, sheet: Sheet) -> list[str]:
        """Loads for the best trip. The last is estimated, not flown: the estimate is close, and has no dice in it."""
        estimator = estimator_for(self._forecast, table, sheet, sheet.ship)
        trip = estimator.best_trip(table.round)
        last = trip.leg is None or estimator.after_trip(trip.port, table.round, trip.leg) is NO_FUTURE
        if last and not sheet.ship.cargo():
            self._last_trip_worth = trip.worth
            return [STOP]
        return load_for(self._forecast.rivals, table, sheet.ship, estimator, trip)

    def _build(self, table: Table, sheet: Sheet, actions: list[str]) -> list[str]:
        for blueprint in self.blueprints:
            if blueprint.launch >= table.round and blueprint.extends(sheet.ship):
                if table.phase == LAUNCH:
                    return [moves.LAUNCH if blueprint.launch == table.round else moves.KEEP_BUILDING]
                left = table.box.systems_a_round - sheet.placed
                return actions_to_build(table.box, sheet.ship, left, blueprint, [])
        return [moves.LAUNCH if table.phase == LAUNCH else actions[-1]]


def _stay_put(table: Table, actions: list[str]) -> str:
    """A rival's action, which does as little as it can. `RivalArrivals` draws the rivals' arrivals instead."""
    return moves.FILL_SUPPLIES if table.phase == LOAD and len(actions) > 1 else actions[-1]
