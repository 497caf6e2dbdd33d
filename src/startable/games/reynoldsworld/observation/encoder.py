"""Writes what a seat knows of Reynoldsworld into an observation."""

from typing import Final

from startable.engine.hooks.observation.layout import Layout, seat_labels
from startable.engine.hooks.observation.writer import Background, Encoder, Writer
from startable.games.reynoldsworld.rules import hull, knowledge
from startable.games.reynoldsworld.rules.box import DIE_SIDES, FIRST_FLIGHT, Box
from startable.games.reynoldsworld.rules.ship import KINDS, Ship
from startable.games.reynoldsworld.rules.space import CLEAR, DARK, LIGHT, PLANETS, Space
from startable.games.reynoldsworld.rules.table import NEVER, Sheet, Table

PLANET_NUMBERS: Final = range(1, PLANETS + 1)
FACES: Final = range(1, DIE_SIDES + 1)
TERRAIN: Final[dict[int, str]] = {CLEAR: "clear", LIGHT: "light nebula", DARK: "dark nebula"}


class ReynoldsworldEncoder(Encoder[Table]):
    def __init__(self, box: Box, layout: Layout) -> None:
        super().__init__(layout)
        rounds = [None, *range(1, box.rounds + 1)]  # NEVER is 0
        self.printed = Background(layout, _printed(box.space, layout))
        self.phase: dict[str, int] = layout.by_label("phase")
        self.round: list[int] = layout.places("round", rounds)
        self.first_colony_round: list[int] = layout.places("first colony round", rounds)
        self.impact: list[int] = layout.places("impact", [None, *FACES])
        self.rival_rolls: list[int] = layout.places("rival rolls", range(FIRST_FLIGHT, box.rounds + 1))
        self.boosting_to: list[int] = layout.places("map", "boosting to", [*box.space.names, None])
        self.planets = [_PlanetPlaces(layout, number) for number in PLANET_NUMBERS]
        self.sheets = [_SheetPlaces(box, layout, label) for label in seat_labels(box.players)]

    def background(self, table: Table, /) -> Background:
        return self.printed

    def write(self, table: Table, seat: int | None, out: Writer, /) -> None:
        out.flag(self.phase[knowledge.phase_of(table)])
        out.flag(self.round[table.round])
        out.flag(self.first_colony_round[table.first_colony_round()])
        out.flag(self.impact[table.impact])
        if seat is not None:
            out.flag(self.boosting_to[knowledge.boosting_to(table, seat)])
        for index, roll in enumerate(table.rival_rolls):
            out.put(self.rival_rolls[index], roll)
        for planet, places in enumerate(self.planets):
            places.write(table, planet, out)
        for owner in range(table.players):
            self.sheets[owner - (seat or 0)].write(table, owner, knowledge.known_sheet(table, owner, seat), out)


def _printed(space: Space, layout: Layout) -> list[int]:
    planes = [(TERRAIN.get(terrain), cell) for cell, terrain in enumerate(space.terrain)]
    planes += [("home", space.home), *[(f"planet {number}", cell) for number, cell in enumerate(space.planets, 1)]]
    return [layout.places("map", plane, space.names[cell]) for plane, cell in planes]


class _PlanetPlaces:
    def __init__(self, layout: Layout, number: int) -> None:
        self.supply_rate: int = layout.places("planets", number, "supply rate")
        self.first_rate: int = layout.places("planets", number, "first rate")
        self.later_rate: int = layout.places("planets", number, "later rate")
        self.reached: int = layout.places("planets", number, "reached")
        self.just_reached: int = layout.places("planets", number, "reached this round")

    def write(self, table: Table, planet: int, out: Writer) -> None:
        out.put(self.supply_rate, table.supply_rates[planet])
        out.put(self.first_rate, table.first_rates[planet])
        out.put(self.later_rate, table.later_rate(planet))
        if table.founded[planet] != NEVER:
            out.flag(self.reached)
            out.flag_if(self.just_reached, table.founded[planet] == table.round)


class _SheetPlaces:
    def __init__(self, box: Box, layout: Layout, whose: str) -> None:
        self.choosing: int = layout.places("sheets", whose, "choosing")
        self.won: int = layout.places("sheets", whose, "won")
        self.placed: int = layout.places("sheets", whose, "placed")
        self.launched: int = layout.places("sheets", whose, "launched")
        self.launch_round: int = layout.places("sheets", whose, "launch round")
        self.speed: int = layout.places("sheets", whose, "speed")
        self.max_boost: int = layout.places("sheets", whose, "max boost")
        self.flown: int = layout.places("sheets", whose, "flown")
        self.met_light: int = layout.places("sheets", whose, "met light")
        self.first_colony: int = layout.places("sheets", whose, "first colony")
        self.score: int = layout.places("sheets", whose, "score")
        self.position: list[int] = layout.places("map", f"ship {whose}", box.space.names)
        self.trail: list[int] = layout.places("map", f"trail {whose}", box.space.names)
        self.nebula_dice: list[int] = layout.places("nebula dice", whose, [None, *FACES])
        self.visits = [_VisitPlaces(layout, whose, number) for number in PLANET_NUMBERS]
        self.ship = _ShipPlaces(layout, whose)

    def write(self, table: Table, owner: int, sheet: Sheet, out: Writer) -> None:
        """`sheet` is the owner's as the observer knows it."""
        out.flag_if(self.choosing, len(table.lanes) > 0 and len(table.lanes[owner]) > 0)
        out.flag_if(self.won, owner in table.winners)
        out.put(self.placed, sheet.placed)
        out.flag_if(self.launched, sheet.launched())
        out.put(self.launch_round, sheet.launch_round)
        out.put(self.speed, table.speed(sheet))
        out.put(self.max_boost, sheet.ship.max_boost())
        out.put(self.flown, sheet.flown)
        out.flag_if(self.met_light, sheet.met_light)
        out.put(self.first_colony, table.first_colony(sheet))
        out.put(self.score, table.score(sheet))
        out.flag(self.position[sheet.cell()])
        out.flag_each(self.trail, sheet.trail)
        out.put_counts(self.nebula_dice, sheet.impacts)
        for planet, visit in enumerate(sheet.visits):
            if visit.round != NEVER:
                self.visits[planet].write(table, sheet, planet, out)
        self.ship.write(sheet.ship, out)


class _VisitPlaces:
    def __init__(self, layout: Layout, whose: str, number: int) -> None:
        self.visited: int = layout.places("visits", whose, number, "visited")
        self.first: int = layout.places("visits", whose, number, "first")
        self.colonists: int = layout.places("visits", whose, number, "colonists")
        self.supplies: int = layout.places("visits", whose, number, "supplies")
        self.points: int = layout.places("visits", whose, number, "points")

    def write(self, table: Table, sheet: Sheet, planet: int, out: Writer) -> None:
        out.flag(self.visited)
        out.flag_if(self.first, table.came_first(sheet, planet))
        out.put(self.colonists, sheet.visits[planet].colonists)
        out.put(self.supplies, sheet.visits[planet].supplies)
        out.put(self.points, table.points(sheet, planet))


class _ShipPlaces:
    def __init__(self, layout: Layout, whose: str) -> None:
        self.kinds: list[list[int]] = layout.places("ships", whose, KINDS, hull.NAMES)
        self.lost: list[int] = layout.places("ships", whose, "lost", hull.NAMES)
        self.colonists: list[int] = layout.places("ships", whose, "colonists", hull.NAMES)
        self.supplies: list[int] = layout.places("ships", whose, "supplies", hull.NAMES)
        self.hits: list[int] = layout.places("ships", whose, "hits", hull.NAMES)
        self.overloads: list[int] = layout.places("ships", whose, "overloads", hull.NAMES)

    def write(self, ship: Ship, out: Writer) -> None:
        for square in hull.each(ship.built):
            out.flag(self.kinds[ship.kind_at(square)][square])
            if ship.circles[square]:
                circles = self.hits if hull.has(ship.shields, square) else self.overloads
                out.put(circles[square], ship.circles[square])
        out.flag_bits(self.lost, ship.lost)
        out.flag_bits(self.colonists, ship.colonists)
        out.flag_bits(self.supplies, ship.supplies)
