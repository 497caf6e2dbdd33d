"""Weighs each next hex by the best port that it leads to, with the boosts and impacts on the way."""

import math
from typing import Final

from startable.games.reynoldsworld.judgement.damage import survival
from startable.games.reynoldsworld.judgement.distances import HOME
from startable.games.reynoldsworld.judgement.greedy_trips import Plan, PlannerCache
from startable.games.reynoldsworld.rules import hull
from startable.games.reynoldsworld.rules.box import DIE_SIDES
from startable.games.reynoldsworld.rules.space import DARK, LIGHT, NO_PLANET, PLANETS
from startable.games.reynoldsworld.rules.table import NEVER, Sheet, Table

_IMPACTS_A_ROUND: Final = 2.5
_PROGRESS_BONUS: Final = 0.01
"""Points for each hex nearer to a port, so that a ship with time to spare still moves."""
_BOOST_PENALTY: Final = 0.1
"""Points against each boost, so that free movement is used first."""
_UNRATED: Final = -1.0


class FlightRater:
    def __init__(self, planners: PlannerCache, table: Table, sheet: Sheet) -> None:
        box, ship = table.box, sheet.ship
        self._table = table
        self._sheet = sheet
        self._distances = planners.distances
        self._speed = table.speed(sheet)
        self._max_boost = ship.max_boost()
        horizon = int(_IMPACTS_A_ROUND * (box.rounds - table.round)) + 1
        self._planner = planners.planner(self._speed, self._max_boost, survival(box, ship, horizon))
        self._holds = hull.count(ship.working(ship.holds))
        self._colonists = hull.count(ship.colonists)
        self._supplies = hull.count(ship.supplies)
        self._visited: int = sum([1 << planet for planet in range(PLANETS) if sheet.visits[planet].round != NEVER])
        self._fullest_first = sorted([ship.circles[s] for s in hull.each(ship.working(ship.reactors))], reverse=True)
        self._circles_left: int = sum([box.reactor_circles - circles for circles in self._fullest_first])
        self._reserves = [self._reserve_after(boosts) for boosts in range(self._circles_left + 1)]
        self._fresh_circles = self._fullest_first.count(0) * box.reactor_circles
        self._port_worth = [_UNRATED] * ((HOME + 1) * (box.rounds - table.round + 1) * len(self._reserves))

    def _reserve_after(self, boosts: int) -> int:
        """The fresh reactors left after so many boosts. Boosts go on the fullest one, which has the least to lose."""
        reserve = 0
        for circles in self._fullest_first:
            if circles == 0 and boosts <= 0:
                reserve += 1
            boosts -= self._table.box.reactor_circles - circles
        return reserve

    def next_trip(self) -> Plan:
        """The best plan for a ship that is loading at Reynoldsworld."""
        return self._planner.first_trip(self._table.round, self._visited, self._reserves[0], max(1, self._holds))

    def rate_stop(self) -> float:
        cell = self._sheet.cell()
        worth = self._onward(cell, 0, 0, 0)
        if self._table.box.space.terrain[cell] == LIGHT:
            worth *= self._planner.survival  # it will count again in the next round
        if cell == self._distances.ports[HOME]:
            worth = max(worth, self._worth_at(HOME, self._table.round, 0))
        return worth

    def rate_flight(self, cell: int) -> float:
        table, sheet = self._table, self._sheet
        space = table.box.space
        boosted = int(sheet.flown >= self._speed)
        planet = table.new_planet(sheet, cell)
        if planet != NO_PLANET:
            worth = self._worth_at(planet, table.round, boosted)
        else:
            flown = sheet.flown + 1
            boosts_left = self._max_boost - max(0, flown - self._speed)
            worth = self._onward(cell, max(0, self._speed - flown), boosts_left, boosted)
            if cell == space.home:
                worth = max(worth, self._worth_at(HOME, table.round, boosted))
        struck = space.terrain[cell] == DARK or (space.terrain[cell] == LIGHT and not sheet.met_light)
        # A ship with nothing left to earn stays where it is.
        return (worth * self._planner.survival if struck else worth) - _PROGRESS_BONUS / 2

    def _onward(self, cell: int, hexes_now: int, boosts_now: int, boosted: int) -> float:
        """The worth of the best port from `cell`, with that much movement left in this round."""
        table = self._table
        best = 0.0
        for port in range(HOME + 1):
            if self._visited >> port & 1:
                continue
            for distance in self._distances.to_port[port][cell]:
                if distance.steps == 0:
                    continue
                for later in range(table.box.rounds - table.round + 1):
                    boosts = max(0, distance.steps - hexes_now - later * self._speed)
                    if boosts <= boosts_now + later * self._max_boost and boosts + boosted <= self._circles_left:
                        worth = self._worth_at(port, table.round + later, boosts + boosted)
                        if worth > best:
                            worth *= math.pow(self._planner.survival, distance.impacts + later)
                            worth *= self._chance_to_boost(boosts + boosted, boosts_now + boosted, later)
                            worth -= _PROGRESS_BONUS * distance.steps
                            best = max(best, worth - _BOOST_PENALTY * (boosts + boosted))
                    if boosts == 0:
                        break
        return best

    def _chance_to_boost(self, boosts: int, possible_now: int, later: int) -> float:
        """Boosts that are put off to a later round need the overloaded reactors to last until then."""
        if later == 0 or boosts <= possible_now:
            return 1.0
        if boosts <= self._fresh_circles and possible_now == 0:
            return 1.0
        hottest = max(self._fullest_first[0], 1)
        return 1 - hottest / DIE_SIDES / 2

    def _worth_at(self, port: int, arrival: int, boosts: int) -> float:
        """The points from arriving there then, and from all the trips after."""
        key = ((arrival - self._table.round) * len(self._reserves) + boosts) * (HOME + 1) + port
        if self._port_worth[key] == _UNRATED:
            planner, reserve = self._planner, self._reserves[boosts]
            if port == HOME:
                # Cargo that is still aboard cannot be swapped for what the next planet wants.
                holds = self._holds - (self._colonists + self._supplies) / 4
                worth = holds * planner.from_home(arrival, self._visited, reserve).worth
            else:
                worth = planner.prices.points(port, arrival, self._colonists, self._supplies)
                if self._colonists and self._supplies:
                    worth += planner.prices.first_colony(arrival)
                worth += self._holds * planner.from_planet(port, arrival, self._visited | 1 << port, reserve).worth
            self._port_worth[key] = worth
        return self._port_worth[key]
