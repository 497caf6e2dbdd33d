"""Plays one seat in playouts: it builds a blueprint, and flies its best estimated course, chosen anew every round."""

from startable.games.reynoldsworld.judgement.search_boosts import overload_order
from startable.games.reynoldsworld.judgement.search_cargo import load_for
from startable.games.reynoldsworld.judgement.search_design import Blueprint, actions_to_build
from startable.games.reynoldsworld.judgement.search_estimates import estimator_for
from startable.games.reynoldsworld.judgement.search_flight import actions_to_fly, flights
from startable.games.reynoldsworld.judgement.search_futures import Forecast
from startable.games.reynoldsworld.rules import moves
from startable.games.reynoldsworld.rules.knowledge import boosting_to
from startable.games.reynoldsworld.rules.ship import Ship
from startable.games.reynoldsworld.rules.table import BUILD, DELIVER, LAUNCH, LOAD, Sheet, Table


class Pilot:
    def __init__(self, forecast: Forecast, blueprints: list[Blueprint]) -> None:
        self.forecast = forecast
        self.blueprints = blueprints
        self._table: Table | None = None
        self._round = 0
        self._script: list[str] = []
        """Its next actions on that table in that round, the last first."""

    def action(self, table: Table, seat: int, actions: list[str]) -> str:
        script = self._script
        if table is self._table and table.round == self._round and script and script[-1] in actions:
            return script.pop()
        if len(actions) == 1:
            return actions[0]
        self._table, self._round, self._script = table, table.round, self._plan(table, seat, actions)[::-1]
        return self._script.pop()

    def blueprint(self, table: Table, ship: Ship) -> Blueprint | None:
        """The first blueprint that the ship can still become."""
        for blueprint in self.blueprints:
            if blueprint.launch >= table.round and blueprint.extends(ship):
                return blueprint
        return None

    def _plan(self, table: Table, seat: int, actions: list[str]) -> list[str]:
        sheet = table.sheets[seat]
        if table.phase == DELIVER:
            return [moves.UNLOAD_ALL if moves.UNLOAD_ALL in actions else moves.FINISH_DELIVERY]
        if table.phase in (BUILD, LAUNCH):
            return self._build(table, sheet, actions)
        if boosting_to(table, seat) >= 0:
            return [moves.OVERLOAD[overload_order(table.box, sheet.ship)[0]]]
        if table.phase != LOAD and sheet.flown:  # an impact has upset the plan
            candidates = flights(self.forecast, table, sheet)
            return list(max(candidates, key=candidates.__getitem__))
        estimator = estimator_for(self.forecast, table, sheet, sheet.ship)
        if table.phase == LOAD:
            return load_for(self.forecast.rivals, table, sheet.ship, estimator, estimator.best_trip(table.round))
        # A leg counts a shared impact for its first round, and this one has already struck.
        leg = estimator.best_course(sheet.cell(), table.round - 1, -1.0).leg
        if leg is None:
            return [moves.STOP]
        return actions_to_fly(table, sheet, estimator.leg_table.first_move(leg, estimator.budget))

    def _build(self, table: Table, sheet: Sheet, actions: list[str]) -> list[str]:
        blueprint = self.blueprint(table, sheet.ship)
        if table.phase == LAUNCH:
            return [moves.LAUNCH if blueprint is None or blueprint.launch == table.round else moves.KEEP_BUILDING]
        if blueprint is None:
            return [actions[-1]]
        return actions_to_build(table.box, sheet.ship, table.box.systems_a_round - sheet.placed, blueprint, [])
