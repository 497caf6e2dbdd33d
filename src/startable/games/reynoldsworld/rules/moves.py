"""The text of each action, made once, and the way back from text to its meaning. Flights are in the box."""

from typing import Final

from startable.games.reynoldsworld.rules import hull
from startable.games.reynoldsworld.rules.ship import KINDS, kinds_for

FINISH_BUILDING: Final = "finish building"
LAUNCH: Final = "launch"
KEEP_BUILDING: Final = "keep building"
FILL_EVENLY: Final = "fill evenly"
FILL_COLONISTS: Final = "fill colonists"
FILL_SUPPLIES: Final = "fill supplies"
DEPART: Final = "depart"
STOP: Final = "stop"
UNLOAD_ALL: Final = "unload all"
FINISH_DELIVERY: Final = "finish delivery"

FILLS: Final[list[str]] = [FILL_EVENLY, FILL_COLONISTS, FILL_SUPPLIES]

SQUARE_OF: Final[dict[str, int]] = {}
"""The square that an action is about."""
KIND_OF: Final[dict[str, int]] = {}
"""The system that an action builds."""


def _by_square(words: str) -> list[str]:
    actions = [f"{words} {name}" for name in hull.NAMES]
    for square, action in enumerate(actions):
        SQUARE_OF[action] = square
    return actions


def _builds(kind: int) -> list[str]:
    actions = _by_square(f"build {KINDS[kind]}")
    for action in actions:
        KIND_OF[action] = kind
    return actions


BUILD: Final[list[list[str]]] = [_builds(kind) for kind in range(len(KINDS))]
"""By kind, then by square."""
LOAD_COLONISTS: Final[list[str]] = _by_square("load colonists")
LOAD_SUPPLIES: Final[list[str]] = _by_square("load supplies")
OVERLOAD: Final[list[str]] = _by_square("overload")
UNLOAD: Final[list[str]] = _by_square("unload")


class Listing:
    """Turns a set of squares into their actions a row at a time, which is what makes long lists quick."""

    def __init__(self, by_square: list[list[str]]) -> None:
        self._rows = [
            [
                [action for column in hull.each(columns) for action in by_square[start + column]]
                for columns in range(hull.ENGINE_ROW + 1)
            ]
            for start in range(0, hull.SQUARES, hull.COLUMNS)
        ]

    def of(self, squares: int) -> list[str]:
        actions: list[str] = []
        row = 0
        while squares:
            if squares & hull.ENGINE_ROW:
                actions.extend(self._rows[row][squares & hull.ENGINE_ROW])
            squares >>= hull.COLUMNS
            row += 1
        return actions


BUILDS: Final = Listing([[BUILD[kind][square] for kind in kinds_for(square)] for square in range(hull.SQUARES)])
LOADS: Final = Listing([[LOAD_COLONISTS[square], LOAD_SUPPLIES[square]] for square in range(hull.SQUARES)])
OVERLOADS: Final = Listing([[action] for action in OVERLOAD])
UNLOADS: Final = Listing([[action] for action in UNLOAD])
