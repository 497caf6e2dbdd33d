"""What one seat sees of ETHER3D6 Takedown. Never compile this module: it declares msgspec types.

Symbols, housings and awards are keys by name. A die is its face, and 0 is an empty or unseen space.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from startable.games.ether3d6.schema import Face

Phase = Literal["read", "roll", "place", "stabilise", "mark", "review", "produce", "over"]

_Count = Annotated[int, Meta(ge=0)]
Seats = list[_Count]
Intention = dict[str, Annotated[list[Annotated[int, Meta(ge=0, le=6)]], Meta(min_length=3, max_length=3)]]
"""For each symbol, each technician's die."""
Owners = Annotated[Seats, Meta(min_length=3, max_length=3)]
"""The seat that runs each technician."""


class HandView(Struct, frozen=True, forbid_unknown_fields=True):
    loose: list[Face]
    held: list[Face]
    """Set aside since the last roll, in that order."""
    kept: list[Face]
    """Set aside before the last roll."""
    rerolls: _Count


class ResearchRow(Struct, frozen=True, forbid_unknown_fields=True):
    values: list[Face]
    seats: Seats


class SheetView(Struct, frozen=True, forbid_unknown_fields=True):
    replication: dict[str, Seats]
    efficiency: dict[str, Seats]
    stability: list[dict[str, Seats]]
    """The complete rows from the bottom, with a seat for each technician who shares a box."""
    research: dict[str, dict[str, ResearchRow]]
    produced: dict[str, _Count]
    """The housings that have passed, and the seat that marked each."""
    transferred: dict[str, _Count]


class RecapView(Struct, frozen=True, forbid_unknown_fields=True):
    stage: Annotated[int, Meta(ge=1, le=4)]
    owners: Owners
    intention: Intention
    housing: str | None
    check: list[Face]


class ClockView(Struct, frozen=True):
    setback: int
    """The last setback card turned over."""
    timer: float
    """Seconds until the next setback, or in stage 4 until the end. On the real clock they are real seconds."""
    left: float
    """Seconds until setback 5, or in stage 4 until the end."""
    rounds_left: int | None
    """On the paced clock, how many more rounds fit after this one."""


class View(Struct, frozen=True):
    seat: int | None
    stage: int
    round: int
    """The round's number within the stage."""
    phase: Phase
    waiting: list[int]
    technician: int | None
    """Whose turn it is to mark."""
    first_player: int
    clock: ClockView
    cards: list[str]
    """The cards turned over last."""
    owners: Owners
    hands: list[HandView | None]
    """None for dice that this seat cannot see."""
    intention: Intention
    sheet: SheetView
    rerolls: int
    stability: int | None
    transfer_total: int | None
    awards: dict[str, int]
    last_round: RecapView | None
    ending: str | None
    winners: list[int]
