"""Plays training games by the search's playout policy, with no playouts."""

from startable.games.reynoldsworld.judgement.search_design import Blueprint, BlueprintDesigner
from startable.games.reynoldsworld.judgement.search_forecaster import Forecaster
from startable.games.reynoldsworld.judgement.search_pilot import Pilot
from startable.games.reynoldsworld.rules.box import Box
from startable.games.reynoldsworld.rules.table import BUILD, NEVER, Table

_STACKED = (0, 0, 1, 0, 0, 2, 0, 0, 3, 0)
"""Reactors on top of the first. A value that has never seen such ships overrates them."""


class QuickPlayer:
    """Keeps to a blueprint for as long as it can, because designing takes most of a game's time."""

    def __init__(self, box: Box) -> None:
        self._forecaster = Forecaster(box)
        self._table: Table | None = None
        self._pilots: dict[int, tuple[int, Pilot]] = {}
        """By seat, the round of the pilot's forecast, and the pilot."""

    def action(self, table: Table, seat: int, actions: list[str]) -> str:
        if table is not self._table:
            self._table, self._pilots = table, {}
        round, pilot = self._pilots.get(seat, (NEVER, None))
        sheet = table.sheets[seat]
        if pilot is None or round != table.round:
            pilot = Pilot(self._forecaster.forecast(table, seat)[0], pilot.blueprints if pilot else [])
        if not sheet.launched() and pilot.blueprint(table, sheet.ship) is None:
            pilot = Pilot(pilot.forecast, _design(self._forecaster.forecast(table, seat)[1], table, seat))
        self._pilots[seat] = table.round, pilot
        return pilot.action(table, seat, actions)


def _design(designer: BlueprintDesigner, table: Table, seat: int) -> list[Blueprint]:
    """The best blueprint. On a blank sheet the deal picks a good one, so that all are tried and seats differ."""
    sheet = table.sheets[seat]
    left = table.box.systems_a_round - sheet.placed if table.phase == BUILD else 0
    if sheet.ship.built:
        return designer.contenders(table, sheet.ship, left, NEVER, 0)[:1]
    stacked = _STACKED[sum(table.supply_rates) % len(_STACKED)]
    blueprints = designer.contenders(table, sheet.ship, left, NEVER, stacked)
    return [blueprints[(sum(table.first_rates) + seat * table.first_rates[seat]) % len(blueprints)]]
