"""What happened during one move. It is kept only for callers who ask, so the lab pays nothing for it."""

from typing import Final

EVERYONE: Final = -1


class Event:
    """One thing that happened. A game's scene turns it into words."""

    def __init__(self, kind: str, seat: int, numbers: tuple[int, ...], audience: int, details: object = None) -> None:
        self.kind = kind
        self.seat = seat
        self.numbers = numbers
        self.audience = audience
        """The one seat that may learn of it, or EVERYONE."""
        self.details = details
        """The `TypedEvent`, if the rules reported one. `numbers` is then empty."""


class Journal:
    def __init__(self) -> None:
        self.events: list[Event] = []
        self.chance: list[int] = []
        self.revealed = False
        """Somebody learned a secret."""
        self.moved_clock = False
        """The move set, started or stopped the real clock."""
        self.independent = False
        """The move was one seat's own part of a simultaneous phase, and that phase is still open."""

    @property
    def final(self) -> bool:
        """Whether the move cannot be undone, because a player could profit from what it showed or did."""
        return self.revealed or self.moved_clock or bool(self.chance)
