"""The map in play: a spot for each hex, the planets' prices, and the ships with their trails."""

from collections.abc import Sequence

from msgspec import Struct

from startable.engine.scene import Parts
from startable.games.reynoldsworld.judgement.click_routes import FlightGraph
from startable.games.reynoldsworld.rules.box import Box
from startable.games.reynoldsworld.rules.space import EMPTY, NO_PLANET
from startable.games.reynoldsworld.scene import markers, words
from startable.games.reynoldsworld.scene.chart import Chart
from startable.games.reynoldsworld.scene.context import SceneContext
from startable.games.reynoldsworld.scene.routes import RouteOffers, damage
from startable.games.reynoldsworld.view import PlanetView
from startable.kit.drawing import controls
from startable.kit.drawing import tags as h
from startable.kit.drawing.memo import memoized
from startable.kit.drawing.phrases import counted


class _MapState(Struct, frozen=True, array_like=True):
    """All that the map shows, but for the routes."""

    seat: int | None
    planets: list[PlanetView]
    visited: list[bool]
    players: Sequence[str]
    trails: list[list[str]]
    """Each ends where its ship is."""


class Board:
    def __init__(self, box: Box, image: str = "") -> None:
        space = box.space
        self._space = space
        self._cells = {name: cell for cell, name in enumerate(space.names)}
        self.chart = Chart(space, image)
        self.graph = FlightGraph(box, self.chart.points, controls.THEN)
        self._points = dict(zip(space.names, self.chart.points, strict=True))
        self._ports = {space.home, *space.planets}
        self._hit_areas = [f'<use href="#r-hex" x="{x:.0f}" y="{y:.0f}"' for x, y in self.chart.centres]
        facts = [f"{name}: {words.TERRAIN[kind]}" for name, kind in zip(space.names, space.terrain, strict=True)]
        facts[space.home] = f"{space.names[space.home]}: Reynoldsworld.\nEnd a move here to load empty holds."
        for planet, cell in enumerate(space.planets):
            far = self.graph.from_home(cell)
            facts[cell] = f"{space.names[cell]}: Planet {planet + 1}."
            facts[cell] += f" {counted(far, 'hex')} from R." if far else ""
        self._facts = facts
        self._titles = [text.partition("\n")[0] for text in facts]
        self._idle: Parts = {"sky": self.chart.sky, "coordinates": self.chart.coordinates}
        self._idle |= {name: self._spot(cell, self._facts[cell]) for name, cell in self._cells.items()}

    def draw(self, ctx: SceneContext, players: Sequence[str], offers: RouteOffers | None) -> Parts:
        view = ctx.view
        visited = [view.seat is not None and visit is not None for visit in ctx.sheet.visits]
        state = _MapState(view.seat, view.planets, visited, players, [one.trail for one in view.sheets])
        if offers is None:
            parts = self._idle | self._without_routes(state, view.boosting_to)
        else:
            facts, overlays = self._marks(state)
            parts = self._idle | overlays
            self._draw_routes(parts, ctx, offers, facts)
        if view.seat is not None:
            parts["focus"] = markers.focus(self.chart.at(self._cells[ctx.sheet.hex]), ctx.flying)
        return parts

    @memoized
    def _without_routes(self, state: _MapState, boosting_to: str | None) -> Parts:
        """The parts that differ from the empty map, when no routes are offered."""
        facts, changed = self._marks(state)
        changed |= {self._space.names[cell]: self._spot(cell, text) for cell, text in facts.items()}
        if boosting_to:
            cell = self._cells[boosting_to]
            text = f"{facts.get(cell, self._facts[cell])}\nYou are boosting to here."
            changed[boosting_to] = self._spot(cell, text, "next")
        return changed

    def _marks(self, state: _MapState) -> tuple[dict[int, str], Parts]:
        """The words for each hex that is more than its terrain, and all that lies over the hexes."""
        planet_facts, price_tags = self._planets(state.planets, state.visited)
        facts, parts = planet_facts.copy(), {}
        for seat, trail in enumerate(state.trails):
            line = " ".join(map(self._points.__getitem__, trail))
            parts[f"trail-{seat}"] = markers.trail(seat, line, seat == (state.seat or 0))
        parts["worlds"] = self.chart.worlds
        parts |= price_tags
        cells = [self._cells[trail[-1]] for trail in state.trails]
        for seat, cell in enumerate(cells):
            facts[cell] = f"{facts.get(cell, self._facts[cell])}\n{state.players[seat]} is here."
            crowd, place = cells.count(cell), cells[:seat].count(cell)
            centre, on_world = self.chart.centres[cell], cell in self._ports
            came_from = self.chart.centres[self._cells[state.trails[seat][-2:][0]]]
            parts[f"ship-{seat}"] = markers.ship(seat, centre, came_from, on_world, crowd, place, seat == state.seat)
        return facts, parts

    @memoized
    def _planets(self, planets: list[PlanetView], visited: list[bool]) -> tuple[dict[int, str], Parts]:
        """The tooltips of the planets' hexes, and their price tags."""
        facts, tags = {}, {}
        for planet, (rates, cell) in enumerate(zip(planets, self._space.planets, strict=True)):
            first = rates.reached is None  # a round's landings come after its flights, so any later one is late
            facts[cell] = f"{self._facts[cell]}\n{words.planet_facts(rates, first, visited[planet])}"
            rate = rates.first_rate if first else rates.later_rate
            at = self.chart.at(cell)
            tags[f"prices-{planet}"] = markers.prices(at, rates.supply_rate, rate, not first, visited[planet])
        return facts, tags

    def _draw_routes(self, parts: Parts, ctx: SceneContext, offers: RouteOffers, facts: dict[int, str]) -> None:
        """Redraws the hexes that a click flies to or toward, and those that have `facts`."""
        space, names = self._space, self._space.names
        routes, labels = offers.routes.copy(), self._titles.copy()
        warnings: dict[int, str] = {}
        for cell, text in ({space.home: self._facts[space.home]} | facts).items():
            planet = space.planet_at[cell]
            is_new = planet != NO_PLANET and ctx.sheet.visits[planet] is None
            if cell == offers.here:
                parts[names[cell]] = self._spot(cell, text, "here")
            elif cell in routes and is_new:
                gain, warning = words.arrival(ctx, planet, routes[cell].impacts > 0)
                labels[cell] = f"{text}\n{gain}"
                if warning:
                    warnings[cell] = h.attributes_text({"data-warn": warning})
            elif cell in routes:
                labels[cell] = text
            elif (is_new or cell == space.home) and (heading := offers.finder.toward(cell)):
                routes[cell], length = heading
                labels[cell] = f"{text}\n{words.far_off(length)}"
            else:
                parts[names[cell]] = self._spot(cell, text)

        covers, flights = offers.covers(), (offers.flights(False), offers.flights(True))
        for cell, route in routes.items():
            label = f"{labels[cell]}\n{flights[route.impacts > 0][route.steps]}\n{damage(covers, route.impacts)}"
            accent = "far" if cell not in offers.routes else "free" if route.steps <= offers.free else "boost"
            spot = controls.route(label, [route.actions], route.line)
            parts[names[cell]] = f'{self._hit_areas[cell]}{spot} class="hex {accent}"{warnings.get(cell, "")}/>'

    def _spot(self, cell: int, label: str, accent: str = "idle") -> str:
        """A hex that takes no click. During a flight the style sheet dims an idle one, and says that it is too far."""
        accent = "wall" if self._space.terrain[cell] == EMPTY else accent
        return f'{self._hit_areas[cell]}{h.attributes_text(controls.spot(label))} class="hex {accent}"/>'
