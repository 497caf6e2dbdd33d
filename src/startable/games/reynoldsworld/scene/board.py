"""The map in play: a spot for each hex, the planets' prices, and the ships with their trails."""

import math
from functools import cache

from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import replace

from startable.engine.scene import Parts
from startable.games.reynoldsworld.judgement.charts import Charts
from startable.games.reynoldsworld.rules.box import Box
from startable.games.reynoldsworld.rules.space import EMPTY, NO_PLANET
from startable.games.reynoldsworld.scene import art, words
from startable.games.reynoldsworld.scene.chart import HEX, Chart
from startable.games.reynoldsworld.scene.outlook import Outlook, Standpoint
from startable.games.reynoldsworld.scene.routes import Navigator, Route
from startable.games.reynoldsworld.scene.words import counted, percent
from startable.kit.drawing import controls, hexes
from startable.kit.drawing import tags as h
from startable.kit.drawing.memo import remembered
from startable.kit.drawing.seats import COLOURS, emblem

_FACE = hexes.outline(HEX - 1.5)
_AROUND_A_WORLD = 8
"""Places for ships. Six at most are taken, so the top stays free for the price tag."""


class Ship(Struct, frozen=True, array_like=True):
    player: str
    hex: str
    trail: list[str]


class Board:
    def __init__(self, box: Box) -> None:
        space = box.space
        self._box = box
        self._space = space
        self._cells = {name: cell for cell, name in enumerate(space.names)}
        self.chart = Chart(space)
        self.charts = Charts(space)
        self._facts = [f"{name}: {words.TERRAIN[kind]}" for name, kind in zip(space.names, space.terrain, strict=True)]
        self._facts[space.home] = f"{space.names[space.home]}: Reynoldsworld.\nEnd a move here to load empty holds."
        self._idle: Parts = {"sky": self.chart.sky}
        self._idle |= {name: self._spot(cell, self._facts[cell]) for name, cell in self._cells.items()}
        self._far = self._idle | {
            name: self._beyond_reach(cell, self._facts[cell]) for name, cell in self._cells.items()
        }

    def draw(self, standpoint: Standpoint, fleet: list[Ship]) -> Parts:
        view = standpoint.view
        if standpoint.legal and view.phase == "travel" and not view.boosting_to:
            return self._far | self._in_play(standpoint, fleet, True)
        # Until the viewer flies, building and loading leave the map as it was.
        grounded = replace(view, phase="build", sheets=[replace(view.sheets[0], ship={}, placed=0, max_boost=0)])
        return self._idle | self._in_play(Standpoint(grounded, (), {}), fleet, False)

    @remembered
    def _in_play(self, standpoint: Standpoint, fleet: list[Ship], flying: bool) -> Parts:
        """All that differs from an empty map."""
        look = Outlook(self._box, standpoint)
        facts = self._facts_in_play(look, fleet)
        parts: Parts = {}
        if flying:
            parts = self._flying(look, facts)
        else:
            for cell, text in facts.items():
                accent = "next" if self._space.names[cell] == look.view.boosting_to else ""
                parts[self._space.names[cell]] = self._spot(cell, text, accent)
        for seat, ship in enumerate(fleet):
            points = " ".join([self.chart.points[self._cells[name]] for name in ship.trail])
            parts[f"trail-{seat}"] = _trail(seat, points, seat == look.seat)
        parts["worlds"] = self.chart.worlds
        for planet, rates in enumerate(look.view.planets):
            rate = rates.first_rate if look.comes_first(planet) else rates.later_rate
            visited = look.view.seat is not None and look.sheet.visits[planet] is not None
            place = self.chart.at(self._space.planets[planet])
            parts[f"prices-{planet}"] = _prices(place, rates.supply_rate, rate, look.comes_first(planet), visited)
        for seat, ship in enumerate(fleet):
            here = [other for other, beside in enumerate(fleet) if beside.hex == ship.hex]
            parts[f"ship-{seat}"] = self._ship(seat, self._cells[ship.hex], here, seat == look.view.seat)
        return parts

    def _facts_in_play(self, look: Outlook, fleet: list[Ship]) -> dict[int, str]:
        """The words for each hex that is more than its terrain."""
        facts = {
            cell: f"{self._space.names[cell]}: {words.planet_facts(look, planet)}"
            for planet, cell in enumerate(self._space.planets)
        }
        for ship in fleet:
            cell = self._cells[ship.hex]
            facts[cell] = f"{facts.get(cell, self._facts[cell])}\n{ship.player} is here."
        if look.view.boosting_to:
            cell = self._cells[look.view.boosting_to]
            facts[cell] = f"{facts.get(cell, self._facts[cell])}\nYou are boosting to here."
        return facts

    def _flying(self, look: Outlook, facts: dict[int, str]) -> Parts:
        navigator = Navigator(look, self.charts)
        routes = navigator.within_reach()

        @cache
        def risks(steps: int, impacts: int) -> str:
            return _risks(navigator, steps, impacts)

        def clickable(cell: int, text: str, accent: str, route: Route, line: tuple[int, ...], warning: str) -> str:
            path = " ".join([self.chart.points[step] for step in (navigator.here, *line)])
            label = f"{text}\n{risks(len(route.cells), route.impacts)}"
            if 0 < route.first_impact < len(route.cells):
                label += "\nYou pause at the first impact."
            return self._hex(cell, accent, controls.route(label, navigator.actions(route), path, warning))

        parts: Parts = {}
        for cell in {*routes, *facts, self._space.home}:
            name = self._space.names[cell]
            text, planet = facts.get(cell, self._facts[cell]), self._space.planet_at[cell]
            is_new = planet != NO_PLANET and look.sheet.visits[planet] is None
            if route := routes.get(cell):
                accent = "boost" if navigator.boosts_of(route) else "free"
                warning = words.arrival_warning(look, planet) if is_new else ""
                text += f"\n{words.arrival(look, planet)}" if is_new else ""
                parts[name] = clickable(cell, text, accent, route, route.cells, warning)
            elif cell == navigator.here:
                parts[name] = self._spot(cell, text)
            elif (is_new or cell == self._space.home) and (heading := navigator.toward(cell)):
                text += f"\nOut of reach, {counted(len(heading[1]), 'hex')} along this route. Click to head there."
                parts[name] = clickable(cell, text, "far", *heading, "")
            else:
                parts[name] = self._beyond_reach(cell, text)
        return parts

    def _beyond_reach(self, cell: int, text: str) -> str:
        if self._space.terrain[cell] == EMPTY:
            return self._spot(cell, text)
        return self._spot(cell, f"{text}\nOut of reach in this round.", "far")

    def _spot(self, cell: int, label: str, accent: str = "") -> str:
        return self._hex(cell, accent, h.written(controls.spot(label)))

    def _hex(self, cell: int, accent: str, spot: str) -> str:
        name, place = self._space.names[cell], self.chart.points[cell]
        return f'<path class="hex {accent}" data-hex="{name}"{spot} transform="translate({place})" d="{_FACE}"/>'

    @remembered
    def _ship(self, seat: int, cell: int, here: list[int], followed: bool) -> Markup:
        """Ships that share a hex, or stand on a world, are set around its rim."""
        x, y = self.chart.centres[cell]
        on_world = cell == self._space.home or self._space.planet_at[cell] != NO_PLANET
        scale = 1.15
        if on_world or len(here) > 1:
            apart = 1 / max(len(here), _AROUND_A_WORLD * on_world)
            angle = math.tau * (0.25 - (here.index(seat) - (len(here) - 1) / 2) * apart)
            away, scale = (22 if on_world else 10), 0.85
            x, y = x + away * math.cos(angle), y + away * math.sin(angle)
        follow = " data-follow" * followed
        return Markup(
            f'<g class="overlay" aria-hidden="true" data-glide{follow} transform="translate({x:.1f} {y:.1f})">'
            f'<g transform="scale({scale})">{emblem(seat)}</g></g>'
        )


def _risks(navigator: Navigator, steps: int, impacts: int) -> str:
    boosts = max(0, steps - navigator.free)
    lines = [f"Fly {counted(steps, 'hex')}" + (f", with {counted(boosts, 'boost')}." if boosts else ".")]
    if meltdown := navigator.meltdown_chance(boosts):
        lines.append(f"Meltdown this round: {percent(meltdown)}.")
    if impacts:
        lines.append(f"{counted(impacts, 'impact')}: {percent(navigator.hold_loss_chance(impacts))} to lose a hold.")
    return "\n".join(lines if impacts else [*lines, "No impacts."])


@remembered
def _trail(seat: int, points: str, mine: bool) -> Markup:
    shift = 0 if mine else (seat - 2.5) * 1.6
    return Markup(
        f'<polyline class="overlay" aria-hidden="true" points="{points}" transform="translate({shift:g} {shift:g})" '
        f'fill="none" stroke="{COLOURS[seat]}" stroke-width="{3 if mine else 1.6}" opacity="{0.9 if mine else 0.7}" '
        'stroke-linecap="round" stroke-linejoin="round"/>'
    )


@remembered
def _prices(place: str, supplies: int, colonists: int, first: bool, visited: bool) -> Markup:
    """A tag under a planet. It is gold while the first rate is on offer."""
    ink = "#10131a" if first and not visited else "#f1eee8"
    tag = f'<text x="0" y="4" text-anchor="middle" font-size="10.5" fill="{ink}">visited</text>'
    if not visited:
        tag = "".join(
            f'<g transform="translate({x} 0) scale(.4)">{art.cargo(kind, ink)}</g>'
            f'<text x="{x + 6}" y="4.4" font-size="12" font-weight="700" fill="{ink}">{rate}</text>'
            for x, kind, rate in ((-16, "supplies", supplies), (6, "colonists", colonists))
        )
    return Markup(
        f'<g class="overlay" aria-hidden="true" transform="{place} translate(0 -24)">'
        f'<rect x="-24" y="-8" width="48" height="16" rx="8" fill="{"#ffe28a" if ink == "#10131a" else "#2a3147"}" '
        f'stroke="#8f9ab8" stroke-width=".8"/>{tag}</g>'
    )
