"""Events with named and typed fields. Never compile this module or a game's `events`: they declare msgspec types."""

from msgspec import Struct


class TypedEvent(Struct, frozen=True, gc=False):
    """Something that `seat` did, or that happened to it. A game has a subclass for each kind, to pass to `emit`."""

    seat: int
