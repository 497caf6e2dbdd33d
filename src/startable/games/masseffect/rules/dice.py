"""The dice. A die in the pool is a number: its face, plus BLUE for a Paragon die. A star is always rolled again."""

from typing import Final

MOVE_2: Final = 0
MOVE_3: Final = 1
STANDARD: Final = 2
ENHANCED: Final = 3
EITHER: Final = 4
STAR: Final = 5
BLUE: Final = 5
KINDS: Final = 10
NO_DIE: Final = -1

WHITE_DICE: Final = 12
DICE_A_TURN: Final = 3

FACES: Final[list[str]] = ["move2", "move3", "standard", "enhanced", "either", "star"]
NAMES: Final[list[str]] = [*FACES[:STAR], *[f"blue {face}" for face in FACES[:STAR]]]

_FACES_THAT_FIT: Final[dict[str, list[int]]] = {
    "none": [],
    "move": [MOVE_2, EITHER, MOVE_3],
    "standard": [STANDARD, EITHER, ENHANCED],
    "enhanced": [ENHANCED],
    "any": [MOVE_2, STANDARD, EITHER, MOVE_3, ENHANCED],
}


def that_fit(box: str) -> list[int]:
    """The dice that a kind of box takes, the least valuable first."""
    faces = _FACES_THAT_FIT[box]
    return [*faces, *[BLUE + face for face in faces]]


def movement(die: int) -> int:
    return 3 if die % BLUE == MOVE_3 else 2
