"""A ship's boosts as one number: the empty circles of its fresh reactors, and of one that is warm.

Boosts go on the hottest reactor, so at most one is partly filled. Its circles are the remainder of the number.
"""

from startable.games.reynoldsworld.judgement.damage import chance_of_more, covers
from startable.games.reynoldsworld.rules import hull
from startable.games.reynoldsworld.rules.box import DIE_SIDES, Box
from startable.games.reynoldsworld.rules.ship import Ship
from startable.games.reynoldsworld.rules.travel import overloadable


def fuel_of(box: Box, ship: Ship) -> int:
    fresh = warm = 0
    for square in hull.each(ship.working(ship.reactors)):
        if ship.circles[square]:
            warm += box.reactor_circles - ship.circles[square]
        else:
            fresh += box.reactor_circles
    return fresh + min(warm, box.reactor_circles - 1)


def stays_warm(circles: int, fuel: int, boosts: int, rounds: int) -> float:
    """The chance that the warm reactor is still there after a leg. A fresh one is begun as late as can be."""
    left = (fuel - boosts) % circles
    if left == 0:
        return 1.0
    once = 1 - (circles - left) / DIE_SIDES
    chance = once
    if boosts < fuel % circles:
        for _ in range(rounds - 1):
            chance *= once
    return chance


def boosts_now(circles: int, fuel: int, boosts: int, later: int, max_boost: int) -> int:
    """A leg's boosts for its first round, if `later` could wait: the warm ones, and then whole reactors."""
    warm = fuel % circles
    reactors = -(-max(0, boosts - later - warm) // circles)
    return min(boosts, max_boost, warm + reactors * circles)


def overload_order(box: Box, ship: Ship) -> list[int]:
    """The reactors with a circle left. The hottest has the least to lose, and then the one that is least covered."""
    cover = covers(box, ship)
    ranks = [(-ship.circles[square], cover[square], square) for square in hull.each(overloadable(box, ship))]
    return [rank[-1] for rank in sorted(ranks)]


def chance_to_lose_a_tank(box: Box, ship: Ship, impacts: float) -> float:
    """And a hex of boost with it. Reactors do not count as cover, because they will have melted down."""
    spent = ship.copy()
    spent.lost |= ship.reactors
    cover, whole = covers(box, spent), 1.0
    for square in hull.each(ship.working(hull.TANK_ROW)):
        whole *= 1 - chance_of_more(cover[square], impacts)
    return 1 - whole


def reactors_struck(box: Box, ship: Ship, impacts: float) -> float:
    """How many can be expected to be hit before their turn, if they are used evenly over that many impacts."""
    cover, order = covers(box, ship), overload_order(box, ship)
    struck = 0.0
    for turn, square in enumerate(order):
        struck += chance_of_more(cover[square], impacts * (turn + 0.5) / len(order))
    return struck
