"""How many holds a run of impacts is likely to cost."""

from typing import Final

from startable.games.reynoldsworld.rules import hull
from startable.games.reynoldsworld.rules.box import DIE_SIDES, Box
from startable.games.reynoldsworld.rules.ship import Ship

_MOST_IMPACTS: Final = 40


def _chances_of_more() -> list[list[float]]:
    """For a number of impacts and a number of hits, the chance that one column takes more hits than that."""
    table = [[0.0] * (_MOST_IMPACTS + 1)]
    for _ in range(_MOST_IMPACTS):
        before = table[-1]
        one_fewer = [1.0, *before]
        table.append([chance + (one_fewer[hits] - chance) / DIE_SIDES for hits, chance in enumerate(before)])
    return table


_HITS_BEYOND: Final[list[list[float]]] = [
    [sum(chances[cover:], 0.0) for cover in range(_MOST_IMPACTS + 1)] for chances in _chances_of_more()
]


def hits_beyond(cover: int, impacts: float) -> float:
    """How many hits one column can expect after the first `cover` of them."""
    return _HITS_BEYOND[min(int(impacts + 0.5), _MOST_IMPACTS)][min(cover, _MOST_IMPACTS)]


def survival(box: Box, ship: Ship, impacts: int) -> float:
    """The share of this ship's holds that outlasts one impact, averaged over the next so many."""
    lost = 0.0
    for column in range(hull.COLUMNS):
        cover = 0
        for square in reversed(hull.each(ship.working(hull.column(column)))):
            if hull.has(ship.holds, square):
                lost += hits_beyond(cover, impacts) - hits_beyond(cover + 1, impacts)
            cover += box.shield_circles - ship.circles[square] if hull.has(ship.shields, square) else 1
    return 1 - lost / impacts / max(1, hull.count(ship.working(ship.holds)))
