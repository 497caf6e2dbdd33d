"""The game's constants, and a pack's content as the lookup tables that the rules use."""

from typing import Final

from startable.games.ether3d6 import schema
from startable.kit.bits import has

SIDES: Final = 6
TECHNICIANS: Final = 3
DICE_EACH: Final = 4
SYMBOLS: Final = 3
HOUSINGS: Final = 4
SYMBOL_NAMES: Final[list[str]] = ["spark", "wave", "core"]
HOUSING_NAMES: Final[list[str]] = ["a", "b", "c", "d"]
TRANSFER_CARDS: Final[list[int]] = [12, 15, 18]

REPLICATION: Final = 1
DEVELOPMENT: Final = 2
PRODUCTION: Final = 3
TRANSFER: Final = 4

OUTCOME_1: Final = "outcome1"
OUTCOME_2: Final = "outcome2"
OUTCOME_3: Final = "outcome3"


def faces_between(one: int, other: int) -> int:
    """The faces from one to the other, inclusive. A set of faces is a bit mask, with bit n for face n."""
    return (2 << max(one, other)) - (1 << min(one, other))


def faces_of(dice: list[int]) -> int:
    faces = 0
    for face in dice:
        faces |= 1 << face
    return faces


def faces_in(faces: int) -> list[int]:
    return [face for face in range(1, SIDES + 1) if has(faces, face)]


_FACE_COUNTS: Final[list[int]] = [len(faces_in(faces)) for faces in range(2 << SIDES)]


def count_faces(faces: int) -> int:
    return _FACE_COUNTS[faces]


class Box:
    def __init__(self, players: int, options: schema.Options, content: schema.Content) -> None:
        self.players = players
        self.real_clock: bool = options.clock == "real"
        self.tempo: float = float(options.tempo)
        self.round_seconds: int = options.round_seconds
        self.transfer_total: int = options.transfer if isinstance(options.transfer, int) else 0
        """The total on the stage 4 card, or 0 if the card is drawn at random."""
        self.timers: list[int] = [*content.clock.setbacks, content.clock.transfer]
        """The seconds that each setback card puts on the timer."""
        self.replication_boxes: int = content.replication.boxes
        self.efficiency: list[list[int]] = []
        """For each row from the bottom, the faces that can mark each symbol's box."""
        self.rerolls = [0]
        """The rerolls unlocked, by the number of complete efficiency rows."""
        for section in sorted(content.efficiency.values(), key=_rerolls_of):
            for row in section.rows:
                self.efficiency.append([faces_between(low, high) for low, high in row])
                self.rerolls.append(self.rerolls[-1])
            self.rerolls[-1] = section.rerolls
        self.stability: list[int] = list(content.stability.rows)
        housings = content.housings
        self.columns: list[int] = [*housings.a.columns, *housings.b.columns, *housings.c.columns, *housings.d.columns]
        """How many boxes each research row has, indexed by `sheet.row_of`."""


def _rerolls_of(section: schema.EfficiencySection) -> int:
    return section.rerolls
