"""The features from which a lone player's final score is learned: the forecast, and what it leaves out."""

import math
from typing import Final

from startable.engine.features import Names, Row
from startable.games.reynoldsworld.judgement.damage import Attrition
from startable.games.reynoldsworld.judgement.distances import HOME
from startable.games.reynoldsworld.judgement.learned_outlook import LeafForecasts, Outlook
from startable.games.reynoldsworld.judgement.search_boosts import chance_to_lose_a_tank, reactors_struck
from startable.games.reynoldsworld.judgement.search_rivals import RivalArrivals
from startable.games.reynoldsworld.rules import hull
from startable.games.reynoldsworld.rules.box import Box
from startable.games.reynoldsworld.rules.ship import Ship
from startable.games.reynoldsworld.rules.space import PLANETS
from startable.games.reynoldsworld.rules.table import LOAD, NEVER, TRAVEL, Table

_STAGES: Final = ("loading", "outward", "homeward")
_TRIP_TERMS: Final = ("any", "next delivery", "later deliveries", "bonus", "holds", "holds lost", "cargo", "rounds")
_RISK_TERMS: Final = (
    "boosts",
    "reactor's worth",
    "reactors struck",
    "reactors struck by worth",
    "stacked reactors",
    "stacked reactors by worth",
    "warm reactor's worth",
    "tank struck",
    "tank struck by worth",
    "round's worth",
)
_CARGO_TERMS: Final = ("colonists' points", "uneven losses", "spare colonists")
_PRICE_TERMS: Final = ("best price", "second price", "third price", "open colonies")
_CONSIDERED: Final = 3
"""The planets with the best prices that are described."""
_NEGLIGIBLE: Final = 0.01


def is_solo_leaf(table: Table) -> bool:
    """Whether the ship is about to begin its move, or to load from empty."""
    sheet = table.sheets[0]
    if table.phase == LOAD:
        return not sheet.ship.cargo()
    return table.phase == TRAVEL and sheet.flown == 0


class ScoreDescriber:
    def __init__(self, box: Box, names: Names) -> None:
        self._forecasts = LeafForecasts(box)
        self._score = names.add("score")
        self._forecast = names.add("forecast")
        self._on_map = names.block(f"on {box.map_id}", ("any", "forecast", "later deliveries"))
        self._by_round = names.block("forecast in round", range(box.rounds + 1))
        self._by_launch = names.block("forecast after a launch in round", range(box.last_launch + 1))
        self._trip = names.block("trip", _STAGES, _TRIP_TERMS)
        self._risks = names.block("risks", _STAGES, _RISK_TERMS)
        self._cargo = names.block("cargo", _STAGES[:2], _CARGO_TERMS)
        self._prices = names.block("prices", _STAGES, _PRICE_TERMS)

    def describe(self, table: Table, seat: int, row: Row) -> None:
        sheet = table.sheets[seat]
        row.add(self._score, table.score(sheet))
        if not sheet.launched():
            return
        forecast = self._forecasts.of(table)
        outlook = Outlook(forecast, table, sheet)
        estimator, course, ship = outlook.estimator, outlook.course, sheet.ship
        leg = course.leg
        if leg is None:
            return
        stage = 0 if outlook.loads else 2 if course.port == HOME else 1
        arrival, impacts = outlook.moved + leg.rounds, outlook.impacts + leg.impacts
        future = estimator.after_trip(course.port, outlook.moved, leg)
        later = min(course.worth, estimator.price(future, impacts))
        holds, arriving = float(hull.count(ship.working(ship.holds))), estimator.holds.after(impacts)
        row.add(self._forecast, course.worth)
        row.extend(self._on_map, [1.0, course.worth, later])
        row.add(self._by_round + table.round, course.worth)
        row.add(self._by_launch + sheet.launch_round, course.worth)
        trip = [1.0, course.worth - later, later, estimator.bonuses[arrival], holds, holds - arriving]
        row.extend(self._trip + stage * len(_TRIP_TERMS), [*trip, float(hull.count(ship.cargo())), float(leg.rounds)])
        exposure = impacts + (future.exposure / future.points if future.points else 0.0)
        row.extend(self._risks + stage * len(_RISK_TERMS), _risks(table.box, ship, outlook, exposure))
        if course.port != HOME:
            cargo = _cargo(forecast.rivals, table, ship, outlook, arrival, impacts)
            row.extend(self._cargo + stage * len(_CARGO_TERMS), cargo)
        if later:
            prices = _prices(forecast.rivals, table, estimator.visited | 1 << course.port, arrival)
            row.extend(self._prices + stage * len(_PRICE_TERMS), [arriving * price for price in prices])


def _risks(box: Box, ship: Ship, outlook: Outlook, impacts: float) -> list[float]:
    """The forecast counts on every reactor and tank that impacts could yet take."""
    budget = outlook.estimator.budget
    reactor, struck = outlook.loss_of_boosts(box.reactor_circles), reactors_struck(box, ship, impacts)
    reactors = ship.working(ship.reactors)
    stacked = impacts * (hull.count(reactors) - hull.count(hull.whole_columns(reactors) & hull.ENGINE_ROW))
    tank_struck = chance_to_lose_a_tank(box, ship, impacts) if budget else 0.0
    return [
        float(budget),
        reactor,
        struck,
        struck * reactor,
        stacked,
        stacked * reactor,
        outlook.loss_of_boosts(budget % box.reactor_circles),
        tank_struck,
        tank_struck * outlook.loss_of_a_tank() if tank_struck > _NEGLIGIBLE else 0.0,
        outlook.loss_of_a_round(),
    ]


def _cargo(
    rivals: RivalArrivals, table: Table, ship: Ship, outlook: Outlook, arrival: int, impacts: float
) -> list[float]:
    """The forecast pairs the expected colonists with the expected supplies, but real losses leave some unpaired."""
    planet, estimator = outlook.course.port, outlook.estimator
    arriving = estimator.holds.after(impacts)
    if outlook.loads:
        paired = rivals.points(table, planet, arrival, 0.5, 0.5) == rivals.for_one_hold(table, planet, arrival)
        colonists = supplies = arriving / 2 if paired else 0.0
    else:
        colonists = Attrition(estimator.cover, ship.colonists).after(impacts)
        supplies = Attrition(estimator.cover, ship.supplies).after(impacts)
    points = rivals.points(table, planet, arrival, colonists, supplies) - supplies * table.supply_rates[planet]
    if table.founded[planet] != NEVER or colonists == 0:
        return [points, 0.0, 0.0]
    spread = math.sqrt(max(0.0, hull.count(ship.working(ship.holds)) - arriving))
    uneven = table.first_rates[planet] * spread / (1 + abs(colonists - supplies))
    return [points, uneven, max(0.0, colonists - supplies)]


def _prices(rivals: RivalArrivals, table: Table, visited: int, round: int) -> list[float]:
    """What a hold earns at the best planets that are left, and how much of that the rival could still take away."""
    planets = [planet for planet in range(PLANETS) if not visited >> planet & 1]
    best = sorted([(-rivals.for_one_hold(table, planet, round), planet) for planet in planets])[:_CONSIDERED]
    prices, at_stake = [0.0] * _CONSIDERED, 0.0
    for place, (price, planet) in enumerate(best):
        prices[place] = -price
        at_stake += max(0.0, -price - max(table.supply_rates[planet], table.later_rate(planet)))
    return [*prices, at_stake]
