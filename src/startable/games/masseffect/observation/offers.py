"""The part of an observation that only the deciding seat gets: what its boxes can be aimed at, and where moves lead."""

from typing import Final

from startable.engine.hooks.observation.layout import Layout
from startable.engine.hooks.observation.writer import Writer
from startable.games.masseffect.observation.planes import Planes
from startable.games.masseffect.rules import abilities, cargo, movement, pieces, turn
from startable.games.masseffect.rules.box import Box
from startable.games.masseffect.rules.pieces import Ability
from startable.games.masseffect.rules.routes import Routes
from startable.games.masseffect.rules.table import Mate, Table

MOVES: Final = ("walk", "move2", "move3", "dash")


class OfferPlaces:
    def __init__(self, box: Box, layout: Layout, planes: Planes) -> None:
        self.steps_left: int = layout.places("turn", "steps left")
        self.has_target: list[int] = layout.places("has a target", [ability.id for ability in box.abilities])
        self.target = planes.named("target")
        self.walk = _MovePlaces(planes, "walk")
        self.move2 = _MovePlaces(planes, "move2")
        self.move3 = _MovePlaces(planes, "move3")
        self.dash = _MovePlaces(planes, "dash")

    def write(self, table: Table, out: Writer) -> None:
        step = table.stack[-1]
        if isinstance(step, movement.Walk):
            out.put(self.steps_left, step.points)
            self.walk.write(Routes(table, table.mates[step.place], step.safe, True), step.points, False, out)
        elif isinstance(step, turn.Act):
            self._write_boxes(table, table.current(), out)

    def _write_boxes(self, table: Table, mate: Mate, out: Writer) -> None:
        routes = Routes(table, mate, False)
        self.move2.write(routes, cargo.slowed(table, mate, 2), False, out)
        self.move3.write(routes, cargo.slowed(table, mate, 3), False, out)
        dashes: Routes | None = None
        visible = table.visible_enemies()
        for ability in mate.abilities + table.box.loot:
            if ability.effect == pieces.DASH:
                again = dashes is not None
                dashes = dashes or Routes(table, mate, True)
                self.dash.write(dashes, cargo.slowed(table, mate, ability.amount), again, out)
            elif ability.effect == pieces.ATTACK:
                for enemy in abilities.in_reach(table, mate, ability, visible):
                    self._write_target(ability, enemy.cell, out)
            elif abilities.is_aimed(ability) and ability.effect != pieces.INTEL:
                for cell in abilities.targets(table, mate, ability):
                    self._write_target(ability, cell, out)

    def _write_target(self, ability: Ability, cell: int, out: Writer) -> None:
        out.flag(self.has_target[ability.index])
        out.flag(self.target[cell])


class _MovePlaces:
    def __init__(self, planes: Planes, move: str) -> None:
        self.offsets = planes.offsets
        self.reaches = planes.start(f"{move} reaches")
        self.cut_short = planes.start(f"{move} cut short")
        self.damage = planes.start(f"{move} damage")

    def write(self, routes: Routes, points: int, again: bool, out: Writer) -> None:
        """With `again`, these routes take the place of any to the same hexes that are already written."""
        for route in routes.found(points):
            if 0 < route.length <= points and route.can_end:
                offset = self.offsets[route.cell]
                out.flag(self.reaches + offset)
                if route.damage or route.cut_short or again or route.replaces is not None:
                    out.put(self.cut_short + offset, route.cut_short)
                    out.put(self.damage + offset, route.damage)
