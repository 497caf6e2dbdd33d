"""The text of each action, and `MOVES`, which maps that text to its face, symbol and area."""

from typing import Final

from startable.games.ether3d6.rules.box import HOUSING_NAMES, HOUSINGS, SIDES, SYMBOL_NAMES, SYMBOLS

EFFICIENCY: Final = HOUSINGS
"""The area number of efficiency. The lower numbers are the housings."""
NOWHERE: Final = -1


class Move:
    def __init__(self, face: int = 0, symbol: int = 0, area: int = NOWHERE) -> None:
        self.face = face
        self.symbol = symbol
        self.area = area
        """A housing, or EFFICIENCY."""


MOVES: Final[dict[str, Move]] = {}


def _move(text: str, move: Move) -> str:
    MOVES[text] = move
    return text


def _by_face(words: str, symbol: int = 0) -> list[str]:
    return ["", *[_move(f"{words} {face}", Move(face, symbol)) for face in range(1, SIDES + 1)]]


def _by_symbol(words: str, area: int) -> list[str]:
    return [_move(f"{words} {SYMBOL_NAMES[symbol]}", Move(0, symbol, area)) for symbol in range(SYMBOLS)]


HOLD: Final[list[str]] = _by_face("hold")
RELEASE: Final[list[str]] = _by_face("release")
REROLL: Final = _move("reroll", Move())
KEEP: Final = _move("keep", Move())
PLACE: Final[list[list[str]]] = [_by_face(f"place {name}", symbol) for symbol, name in enumerate(SYMBOL_NAMES)]
"""By symbol, then face."""
MARK: Final[list[list[str]]] = [
    *[_by_symbol(f"research {name}", housing) for housing, name in enumerate(HOUSING_NAMES)],
    _by_symbol("efficiency", EFFICIENCY),
]
"""By area, then symbol."""
PASS: Final = _move("pass", Move())
STABILISE: Final = _move("stabilise", Move())
DECLINE: Final = _move("decline", Move())
START_PRODUCTION: Final = _move("start production", Move())
KEEP_IMPROVING: Final = _move("keep improving", Move())
PRODUCE: Final[list[str]] = [_move(f"produce {name}", Move(area=housing)) for housing, name in enumerate(HOUSING_NAMES)]
CONTINUE: Final = _move("continue", Move())
