"""What the rules report, for the log and the lab. Never compile this module: it declares msgspec types."""

from startable.engine.events import TypedEvent


class CardRevealed(TypedEvent, frozen=True):
    card: int
    transfer_total: int


class GameEnded(TypedEvent, frozen=True):
    outcome: str


class Replicated(TypedEvent, frozen=True):
    symbol: int
    face: int
    seats: list[int]
    """One for each box marked."""


class TieBroken(TypedEvent, frozen=True):
    """The seat won a replication box with the spare dice."""


class Awarded(TypedEvent, frozen=True):
    award: int
    tied: bool


class StabilityDeclined(TypedEvent, frozen=True): ...


class Stabilised(TypedEvent, frozen=True):
    face: int


class Passed(TypedEvent, frozen=True): ...


class EfficiencyMarked(TypedEvent, frozen=True):
    symbol: int
    face: int
    rerolls: int | None
    """The team's new number, if the mark completed a section."""


class Researched(TypedEvent, frozen=True):
    symbol: int
    face: int
    housing: int
    boxes_left: int


class ProductionDeclined(TypedEvent, frozen=True): ...


class NothingMatched(TypedEvent, frozen=True): ...


class StabilityChecked(TypedEvent, frozen=True):
    """If the check passed, the seat is the one that marks the housing's squares."""

    housing: int
    value: int
    dice: list[int]
    passed: bool


class Transferred(TypedEvent, frozen=True):
    symbols: list[int]
