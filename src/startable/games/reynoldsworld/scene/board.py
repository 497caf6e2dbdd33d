"""The map in play: a spot for each hex, the planets' prices, and the ships with their trails."""

import math
from functools import lru_cache

from msgspec import Struct

from startable.engine.scene import Parts
from startable.games.reynoldsworld.rules.box import Box
from startable.games.reynoldsworld.rules.space import EMPTY, NO_PLANET
from startable.games.reynoldsworld.scene import art, words
from startable.games.reynoldsworld.scene.chart import HEX, Chart
from startable.games.reynoldsworld.scene.outlook import Outlook, Standpoint
from startable.games.reynoldsworld.scene.routes import Navigator, Route, Skyways
from startable.games.reynoldsworld.view import PlanetView
from startable.kit.drawing import controls, hexes
from startable.kit.drawing import tags as h
from startable.kit.drawing.memo import remembered
from startable.kit.drawing.phrases import counted, percent
from startable.kit.drawing.seats import COLOURS, emblem

_FACE = hexes.outline(HEX - 1.5)
_PAUSE = "\nYou pause at the first impact."
_OWN_RING = '<circle r="14.5" fill="#0a0e1e" stroke="#fff" stroke-width="2"/>'
_AROUND_A_WORLD = 8
"""Places for ships. Six at most are taken, so the top stays free for the price tag."""


class Ship(Struct, frozen=True, array_like=True):
    player: str
    hex: str
    trail: list[str]


class Board:
    def __init__(self, box: Box) -> None:
        space = box.space
        self.box = box
        self._space = space
        self._cells = {name: cell for cell, name in enumerate(space.names)}
        self.chart = Chart(space)
        self.skyways = Skyways(space, self.chart.points)
        self._outlines = [f'transform="translate({place})" d="{_FACE}"' for place in self.chart.points]
        self._facts = [f"{name}: {words.TERRAIN[kind]}" for name, kind in zip(space.names, space.terrain, strict=True)]
        self._facts[space.home] = f"{space.names[space.home]}: Reynoldsworld.\nEnd a move here to load empty holds."
        for planet, cell in enumerate(space.planets):
            far = self.skyways.from_home(cell)
            self._facts[cell] = f"{space.names[cell]}: Planet {planet + 1}."
            self._facts[cell] += f" {counted(far, 'hex')} from R." if far else ""
        self._idle: Parts = {"sky": self.chart.sky}
        self._idle |= {name: self._spot(cell, self._facts[cell]) for name, cell in self._cells.items()}
        self._far = self._idle | {
            name: self._beyond_reach(cell, self._facts[cell]) for name, cell in self._cells.items()
        }

    def draw(self, standpoint: Standpoint, fleet: list[Ship]) -> Parts:
        look = Outlook(self.box, standpoint)
        facts = self._facts_in_play(look, fleet)
        if look.task == "travel" and not look.view.boosting_to:
            parts = self._far | self._flying(look, facts)
        else:
            parts = self._idle | self._resting(facts, look.view.boosting_to)
        parts |= self._overlays(look, fleet)
        return parts

    @remembered
    def _resting(self, facts: dict[int, str], boosting_to: str | None) -> Parts:
        names = self._space.names
        return {
            names[cell]: self._spot(cell, text, "next" * (names[cell] == boosting_to)) for cell, text in facts.items()
        }

    def _overlays(self, look: Outlook, fleet: list[Ship]) -> Parts:
        parts: Parts = {}
        for seat, ship in enumerate(fleet):
            parts[f"trail-{seat}"] = self._trail(seat, ship.trail, seat == look.seat)
        parts["worlds"] = self.chart.worlds
        visited = [look.view.seat is not None and visit is not None for visit in look.sheet.visits]
        parts |= self._price_tags(look.view.planets, look.view.round, visited)
        places = [ship.hex for ship in fleet]
        for seat, place in enumerate(places):
            here = [seat] if places.count(place) == 1 else [other for other, at in enumerate(places) if at == place]
            parts[f"ship-{seat}"] = self._ship(seat, self._cells[place], here, seat == look.view.seat)
        return parts

    @remembered
    def _price_tags(self, planets: list[PlanetView], round: int, visited: list[bool]) -> Parts:
        parts = {}
        for planet, rates in enumerate(planets):
            first = rates.reached in (None, round)
            place, rate = self.chart.at(self._space.planets[planet]), rates.first_rate if first else rates.later_rate
            parts[f"prices-{planet}"] = _prices(place, rates.supply_rate, rate, first, visited[planet])
        return parts

    @remembered
    def _trail(self, seat: int, trail: list[str], mine: bool) -> str:
        points = " ".join([self.chart.points[self._cells[name]] for name in trail])
        shift = 0 if mine else (seat - 2.5) * 1.6
        return (
            f'<polyline class="overlay" aria-hidden="true" points="{points}" '
            f'transform="translate({shift:g} {shift:g})" fill="none" stroke="{COLOURS[seat]}" '
            f'stroke-width="{3 if mine else 1.6}" opacity="{0.9 if mine else 0.7}" '
            'stroke-linecap="round" stroke-linejoin="round"/>'
        )

    def _facts_in_play(self, look: Outlook, fleet: list[Ship]) -> dict[int, str]:
        """The words for each hex that is more than its terrain."""
        facts = {
            cell: f"{self._facts[cell]}\n{words.planet_facts(look, planet)}"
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
        navigator = Navigator(look, self.skyways)
        routes = navigator.within_reach()

        names, free = self._space.names, navigator.free
        meltdowns = [navigator.meltdown_chance(boosts) for boosts in range(navigator.boosts + 1)]
        flights = [_flight(steps, 0, meltdowns[0]) for steps in range(free)]
        flights += [_flight(free + boosts, boosts, chance) for boosts, chance in enumerate(meltdowns)]
        damages = {0: "No impacts."}

        def clickable(cell: int, text: str, route: Route, warning: str = "", accent: str = "") -> str:
            if route.impacts not in damages:
                damages[route.impacts] = _damage(navigator, route.impacts)
            label = f"{text}\n{flights[route.steps]}\n{damages[route.impacts]}{_PAUSE if route.pauses else ''}"
            spot = controls.route(label, route.actions, route.line, warning)
            return self._hex(cell, accent or ("boost" if route.steps > free else "free"), spot)

        notable = {self._space.home: self._facts[self._space.home]} | facts
        parts = {
            names[cell]: clickable(cell, self._facts[cell], route)
            for cell, route in routes.items()
            if cell not in notable
        }
        for cell, text in notable.items():
            name, planet = names[cell], self._space.planet_at[cell]
            is_new = planet != NO_PLANET and look.sheet.visits[planet] is None
            if route := routes.get(cell):
                text += f"\n{words.arrival(look, planet)}" if is_new else ""
                parts[name] = clickable(cell, text, route, words.arrival_warning(look, planet) if is_new else "")
            elif cell == navigator.here:
                parts[name] = self._spot(cell, text)
            elif (is_new or cell == self._space.home) and (heading := navigator.toward(cell)):
                route, length = heading
                text += f"\nOut of reach, {counted(length, 'hex')} along this route. Click to head there."
                parts[name] = clickable(cell, text, route, accent="far")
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
        return f'<path class="hex {accent}" data-hex="{self._space.names[cell]}"{spot} {self._outlines[cell]}/>'

    @remembered
    def _ship(self, seat: int, cell: int, here: list[int], followed: bool) -> str:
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
        return (
            f'<g class="overlay" aria-hidden="true" data-glide{follow} transform="translate({x:.1f} {y:.1f})">'
            f'<g class="marker"><g transform="scale({scale})">{_OWN_RING * followed}{emblem(seat)}</g></g></g>'
        )


@lru_cache(maxsize=1024)
def _flight(steps: int, boosts: int, meltdown: float) -> str:
    text = f"Fly {counted(steps, 'hex')}" + (f", with {counted(boosts, 'boost')}." if boosts else ".")
    return f"{text}\nMeltdown this round: {percent(meltdown)}." if meltdown else text


def _damage(navigator: Navigator, impacts: int) -> str:
    return f"{counted(impacts, 'impact')}: {percent(navigator.hold_loss_chance(impacts))} to lose a hold."


@remembered
def _prices(place: str, supplies: int, colonists: int, first: bool, visited: bool) -> str:
    """A tag under a planet. It is gold while the first rate is on offer."""
    ink = "#10131a" if first and not visited else "#f1eee8"
    tag = f'<text x="0" y="4" text-anchor="middle" font-size="10.5" fill="{ink}">visited</text>'
    if not visited:
        tag = "".join(
            f'<g transform="translate({x} 0) scale(.4)">{art.cargo(kind, ink)}</g>'
            f'<text x="{x + 6}" y="4.4" font-size="12" font-weight="700" fill="{ink}">{rate}</text>'
            for x, kind, rate in ((-16, "supplies", supplies), (6, "colonists", colonists))
        )
    return (
        f'<g class="overlay" aria-hidden="true" transform="{place} translate(0 -24)"><g class="marker">'
        f'<rect x="-24" y="-8" width="48" height="16" rx="8" fill="{"#ffe28a" if ink == "#10131a" else "#2a3147"}" '
        f'stroke="#8f9ab8" stroke-width=".8"/>{tag}</g></g>'
    )
