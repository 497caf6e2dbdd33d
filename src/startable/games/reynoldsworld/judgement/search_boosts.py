"""A ship's boost budget: the empty circles of its fresh reactors, and of one that is partly filled, or *warm*.

Boosts go on the fullest reactor, so at most one is warm. Its empty circles are the budget modulo a reactor's.
"""

import math

from startable.games.reynoldsworld.judgement.damage import chance_of_more, covers
from startable.games.reynoldsworld.rules import hull
from startable.games.reynoldsworld.rules.box import DIE_SIDES, Box
from startable.games.reynoldsworld.rules.ship import Ship
from startable.games.reynoldsworld.rules.travel import overloadable


def boost_budget(box: Box, ship: Ship) -> int:
    fresh = warm = 0
    for square in hull.each(ship.working(ship.reactors)):
        if ship.circles[square]:
            warm += box.reactor_circles - ship.circles[square]
        else:
            fresh += box.reactor_circles
    return fresh + min(warm, box.reactor_circles - 1)


def warm_survival(circles: int, left: int, checks: int) -> float:
    """The chance that the warm reactor of a budget of `left` survives so many checks."""
    return math.pow(1 - (-left % circles) / DIE_SIDES, checks)


def boosts_now(circles: int, budget: int, boosts: int, later: int, max_boost: int) -> int:
    """How many of a leg's boosts to use in its first round, if `later` could wait: warm ones, then whole reactors."""
    warm = budget % circles
    reactors = -(-max(0, boosts - later - warm) // circles)
    return min(boosts, max_boost, warm + reactors * circles)


def overload_order(box: Box, ship: Ship) -> list[int]:
    """The reactors with a circle left: the fullest first, as it has the least to lose, and then the least covered."""
    cover = covers(box, ship)
    ranks = [(-ship.circles[square], cover[square], square) for square in hull.each(overloadable(box, ship))]
    return [rank[-1] for rank in sorted(ranks)]


def chance_to_lose_a_tank(box: Box, ship: Ship, impacts: float) -> float:
    """The chance that impacts take a tank, and so a hex of boost. Reactors give no cover: they will have melted."""
    spent = ship.copy()
    spent.lost |= ship.reactors
    cover, whole = covers(box, spent), 1.0
    for square in hull.each(ship.working(hull.TANK_ROW)):
        whole *= 1 - chance_of_more(cover[square], impacts)
    return 1 - whole


def reactors_struck(box: Box, ship: Ship, impacts: float) -> float:
    """How many reactors are likely to be hit before they are used, if they are used evenly over that many impacts."""
    cover, order = covers(box, ship), overload_order(box, ship)
    struck = 0.0
    for turn, square in enumerate(order):
        struck += chance_of_more(cover[square], impacts * (turn + 0.5) / len(order))
    return struck
