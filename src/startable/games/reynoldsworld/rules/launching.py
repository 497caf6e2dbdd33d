"""Phase 6: ships launch, and those at Reynoldsworld load.

Launching closes before loading opens. Otherwise a player who went on to load would be seen to have launched.
"""

from startable.engine.steps import NOBODY, Decision, Step
from startable.engine.world import emit
from startable.games.reynoldsworld import events
from startable.games.reynoldsworld.rules import hull, moves
from startable.games.reynoldsworld.rules.ship import Ship
from startable.games.reynoldsworld.rules.table import LAUNCH, LOAD, Table


class OpenLaunching(Step[Table]):
    def run(self, table: Table) -> None:
        for seat, sheet in enumerate(table.sheets):
            if sheet.launched():
                continue
            if sheet.ship.built:
                table.ask_in_secret(LAUNCH, Launch(seat))
            elif table.round == table.box.last_launch:
                emit(table, events.SatOut(seat))
        if table.lanes:
            table.push(CloseLaunching(NOBODY))


class Launch(Decision[Table]):
    """Launches, or builds on. The round of the launch sets the ship's speed for good."""

    def options(self, table: Table) -> list[str]:
        return [moves.LAUNCH] if table.round == table.box.last_launch else [moves.LAUNCH, moves.KEEP_BUILDING]

    def choose(self, table: Table, action: str) -> None:
        if action == moves.LAUNCH:
            table.sheets[self.seat].launch_round = table.round


class CloseLaunching(Step[Table]):
    def run(self, table: Table) -> None:
        for seat, _ in table.close_phase():
            sheet = table.sheets[seat]
            if sheet.launched():
                emit(table, events.Launched(seat, table.speed(sheet), sheet.ship.max_boost()))


class OpenLoading(Step[Table]):
    def run(self, table: Table) -> None:
        if table.round == table.box.rounds:
            return  # nothing loaded now could be delivered
        for seat, sheet in enumerate(table.sheets):
            if sheet.launched() and sheet.cell() == table.box.space.home and sheet.ship.empty_holds():
                table.ask_in_secret(LOAD, Load(seat))
        if table.lanes:
            table.push(CloseLoading(NOBODY))


class Load(Decision[Table]):
    """Loads one hold, or all that are still empty at once. Holds may be left empty."""

    def options(self, table: Table) -> list[str]:
        holds = table.sheets[self.seat].ship.empty_holds()
        options = moves.LOADS.of(holds)
        if holds:
            options.extend(moves.FILLS)
        options.append(moves.DEPART)
        return options

    def always_asks(self) -> bool:
        """Asks even after the last hold, so that the player can still undo it."""
        return True

    def choose(self, table: Table, action: str) -> None:
        if action == moves.DEPART:
            return
        ship = table.sheets[self.seat].ship
        if action == moves.FILL_EVENLY:
            _fill_evenly(ship)
        elif action == moves.FILL_COLONISTS:
            ship.colonists |= ship.empty_holds()
        elif action == moves.FILL_SUPPLIES:
            ship.supplies |= ship.empty_holds()
        else:
            square = moves.SQUARE_OF[action]
            if action == moves.LOAD_COLONISTS[square]:
                ship.colonists |= 1 << square
            else:
                ship.supplies |= 1 << square
        table.push(self)


def _fill_evenly(ship: Ship) -> None:
    """Makes the two cargoes as equal as possible. An odd hold takes supplies, which can always land."""
    for square in hull.each(ship.empty_holds()):
        if hull.count(ship.colonists) < hull.count(ship.supplies):
            ship.colonists |= 1 << square
        else:
            ship.supplies |= 1 << square


class CloseLoading(Step[Table]):
    def run(self, table: Table) -> None:
        for seat, before in table.close_phase():
            ship, old = table.sheets[seat].ship, before.ship.cargo()
            emit(table, events.Loaded(seat, hull.count(ship.colonists & ~old), hull.count(ship.supplies & ~old)))
