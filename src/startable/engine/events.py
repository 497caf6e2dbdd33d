"""Events with named and typed fields. Never compile this module or a game's `events`: they declare msgspec types."""

from msgspec import Struct


class TypedEvent(Struct, frozen=True, gc=False):
    """Something that `seat` did or met. A game has a subclass for each kind, and its rules `emit` them."""

    seat: int
