"""Phase 2: those who have not launched add systems to their ships."""

from startable.engine.steps import NOBODY, Decision, Step
from startable.engine.world import emit
from startable.games.reynoldsworld import events
from startable.games.reynoldsworld.rules import hull, moves
from startable.games.reynoldsworld.rules.table import BUILD, Table


class OpenBuilding(Step[Table]):
    def run(self, table: Table) -> None:
        if table.round > table.box.last_launch:
            return
        for seat, sheet in enumerate(table.sheets):
            if not sheet.launched() and sheet.ship.built != table.box.squares:
                table.ask_in_secret(BUILD, Build(seat))
        if table.lanes:
            table.push(CloseBuilding(NOBODY))


class Build(Decision[Table]):
    """Places one system, on any square that still lets the ship be made legal in this round."""

    def options(self, table: Table) -> list[str]:
        sheet = table.sheets[self.seat]
        options = sheet.build_options
        if options is None:
            left = table.box.systems_a_round - sheet.placed
            options = moves.BUILDS.of(hull.buildable(sheet.ship.built, left, table.box.squares))
            if hull.is_legal(sheet.ship.built):
                options.append(moves.FINISH_BUILDING)
            sheet.build_options = options
        return options

    def always_asks(self) -> bool:
        """Asks even after the last system, so that the player can still undo it."""
        return True

    def choose(self, table: Table, action: str) -> None:
        sheet = table.sheets[self.seat]
        sheet.build_options = None
        if action != moves.FINISH_BUILDING:
            sheet.ship.add(moves.KIND_OF[action], moves.SQUARE_OF[action])
            sheet.placed += 1
            table.push(self)


class CloseBuilding(Step[Table]):
    def run(self, table: Table) -> None:
        for seat, before in table.close_phase():
            ship = table.sheets[seat].ship
            new = ship.built & ~before.ship.built
            foundations = new & hull.FOUNDATIONS
            emit(table, events.Built(seat, foundations, new & ship.reactors, new & ship.holds, new & ship.shields))
